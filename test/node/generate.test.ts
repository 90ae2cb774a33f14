import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { bundle } from '../support/bundlers.ts'
import { CHECKOUT, configFile, createProject, pluginFile, pluginSource, type Project } from '../support/project.ts'
import { typeErrors } from '../support/tsc.ts'

const tool = (path: string) => join(CHECKOUT, 'node_modules', path)

const greeter = pluginFile('a', `commands: { hello: { title: 'Hello', run: (name) => 'Hello, ' + name } }`, {
  above: `console.log('loaded')`,
})

function everythingIn({ root }: Project, folder: string) {
  const entries = readdirSync(join(root, folder), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  )
  return entries
    .map(({ parentPath, name }) => `${name}\n${readFileSync(join(parentPath, name), 'utf8')}`)
    .sort()
    .join('\n')
}

/** Cut by kind, with an eager field, state that both kinds share, and imports that are relative to the file. */
const sliced = (language: string) => ({
  ...configFile(`split: 'kind', kinds: { commands: { shape: { icon: code({ eager: true }), run: fn() } }, jobs: {} }`),
  [`src/heavy.${language}`]: `console.log('heavy loads')\nexport const heavy = () => 'heavy'`,
  [`src/plugins/a.${language}`]: pluginSource(
    'a',
    `commands: { count: { icon: () => 'icon', run: () => shared() } },
    jobs: { work: { run: () => [heavy(), shared(), import.meta.url.split('/').slice(-2).join('/')].join() } }`,
    { above: `import { heavy } from '../heavy.js'\nlet uses = 0\nconst shared = () => ++uses` },
  ),
})

const USE_SLICED = `console.log(commands.get('a/commands/count').eager.icon(), await commands.invoke('a/commands/count', 'run', []))
console.log(await jobs.invoke('a/jobs/work', 'run', []))`
const SLICED_OUTPUT = 'icon 1\nheavy loads\nheavy,2,plugins/a.js\n'

test('writes the types, and --check tells when they are out of date', async () => {
  const project = createProject({ ...configFile(), ...greeter })
  expect(await project.cli('generate', '--check')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"src/virtual-plugins.d.ts" is missing'),
  })
  expect(project.has('src/virtual-plugins.d.ts')).toBe(false)
  expect((await project.cli('generate')).stdout).toBe('Wrote src/virtual-plugins.d.ts\n')
  expect(await project.cli('generate', '--check')).toMatchObject({ status: 0, stdout: 'Everything is up to date.\n' })

  const types = project.read('src/virtual-plugins.d.ts')
  project.write(pluginFile('b', 'commands: { more: {} }'))
  expect((await project.json('generate', '--check')).diagnostics).toMatchObject([{ code: 'outdated-output' }])
  project.write(pluginFile('b', 'comands: {}'))
  expect((await project.cli('generate')).status).toBe(1)
  expect(project.read('src/virtual-plugins.d.ts')).toBe(types)
})

test("keeps a copy of an app's own types that are in the way, as a build does", async () => {
  const types = 'src/virtual-plugins.d.ts'
  const project = createProject({ ...configFile(), ...greeter, [types]: '// first', 'src/main.js': '' })
  await project.cli('generate')
  project.write({ [types]: '// second' })
  await bundle(project, 'esbuild')
  project.write(pluginFile('b', 'commands: { more: {} }'))
  await project.cli('generate')

  expect(project.read(types)).toContain('b/commands/more')
  const copies = readdirSync(join(project.root, 'src')).filter((name) => name.endsWith('.bak'))
  expect(copies.map((name) => project.read(`src/${name}`))).toEqual(['// first', '// second'])
})

describe('--out', () => {
  test.each([
    ['esm', 'index.js', 'kinds/commands.js'],
    ['cjs', 'index.cjs', 'kinds/commands.cjs'],
  ])('as %s runs in plain Node', async (format, index, kind) => {
    const project = createProject({
      ...configFile(),
      ...greeter,
      ...pluginFile(
        'b',
        `options: { schema: { type: 'object', properties: { n: { type: 'integer', multipleOf: 2 } } } }`,
      ),
      'main.js': `import { PluginError } from 'unplugin-registry/runtime'
        import { commands, host } from './out/${index}'
        import alone from './out/${kind}'
        console.log(commands.list()[0].data.title, (alone.default ?? alone) === commands)
        console.log(await commands.invoke('a/commands/hello', 'run', ['you']))
        await host.start({ options: { b: { n: 1 } } }).catch((error) => console.log(error.code, error instanceof PluginError))`,
    })
    await project.cli('generate', '--out', 'out', '--format', format)
    expect(await project.node('main.js')).toMatchObject({
      stdout: 'Hello true\nloaded\nHello, you\nINVALID_OPTIONS true\n',
    })
    expect(everythingIn(project, 'out')).not.toMatch(new RegExp(`node_modules|${project.root}|${CHECKOUT}`))
  })

  test.each(['esm', 'cjs'])('as %s keeps slices apart', async (format) => {
    const index = format === 'cjs' ? 'index.cjs' : 'index.js'
    const project = createProject({
      ...sliced('js'),
      'main.js': `import { commands, jobs } from './out/${index}'\n${USE_SLICED}`,
    })
    await project.cli('generate', '--out', 'out', '--format', format)
    expect(await project.node('main.js')).toMatchObject({ stdout: SLICED_OUTPUT, stderr: '' })
  })

  test('compiles with plain tsc, with exact ids', async () => {
    const compilerOptions = {
      module: 'nodenext',
      target: 'es2022',
      strict: true,
      skipLibCheck: true,
      allowJs: true,
      declaration: true,
      rootDir: '.',
      outDir: 'dist',
      types: ['node'],
    }
    const project = createProject(
      {
        ...sliced('ts'),
        'tsconfig.json': JSON.stringify({ compilerOptions, include: ['src'] }),
        'src/main.ts': `import { commands, type Id } from './registry/index.js'
          import jobs from './registry/kinds/jobs.js'
          // @ts-expect-error
          export const wrong: Id<'commands'> = 'a/commands/none'
          ${USE_SLICED}`,
      },
      { packages: ['@types/node'] },
    )
    await project.cli('generate', '--out', 'src/registry')
    expect(await project.node(tool('typescript/bin/tsc'))).toMatchObject({ status: 0, stdout: '' })
    expect(await project.node('dist/src/main.js')).toMatchObject({ stdout: SLICED_OUTPUT, stderr: '' })
  })

  test('serves Jest, and a plugin that imports the registry', async () => {
    const moduleNameMapper = {
      '^virtual:plugins$': '<rootDir>/.registry',
      '^virtual:plugins/(.*)': '<rootDir>/.registry/kinds/$1',
    }
    const project = createProject({
      'package.json': JSON.stringify({ jest: { moduleNameMapper, cacheDirectory: '<rootDir>/.cache' } }),
      'registry.config.mjs': configFile()['registry.config.js'],
      'src/plugins/a.js': pluginSource(
        'a',
        `commands: { size: { run: () => require('virtual:plugins/commands').default.size } }`,
      ).replace('export default', 'module.exports ='),
      'a.test.js': `const { commands } = require('virtual:plugins')
        test('runs', () => expect(commands.invoke('a/commands/size', 'run', [])).resolves.toBe(1))
        test('fails', () => expect(commands.load('none')).rejects.toMatchObject({ code: 'UNKNOWN_EXTENSION' }))`,
    })
    await project.cli('generate', '--out', '.registry')
    expect(await project.node(tool('jest/bin/jest.js'), '--runInBand')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('2 passed'),
    })
  })

  test.each([
    ['cjs', []],
    ['esm', ['--experimental-vm-modules']],
  ])('as %s serves Jest with TypeScript plugins that are cut', async (format, flags) => {
    const jest = {
      cacheDirectory: '<rootDir>/.cache',
      extensionsToTreatAsEsm: format === 'esm' ? ['.ts'] : undefined,
      moduleNameMapper: { '^virtual:plugins$': '<rootDir>/.registry/index', '^(.*/heavy)\\.js$': '$1' },
      transform: { '\\.ts$': '<rootDir>/transform.cjs' },
    }
    const project = createProject(
      {
        ...sliced('ts'),
        'package.json': JSON.stringify({ type: 'module', jest }),
        'transform.cjs': `exports.process = (text) => require('esbuild').transformSync(text, { loader: 'ts', format: '${format}' })`,
        'a.test.ts': `import { jobs } from 'virtual:plugins'
          test('runs', () => expect(jobs.invoke('a/jobs/work', 'run', [])).resolves.toBe('heavy,1,plugins/a.ts'))`,
      },
      { packages: ['esbuild'] },
    )
    await project.cli('generate', '--out', '.registry', '--format', format)
    expect(await project.node(...flags, tool('jest/bin/jest.js'), '--runInBand')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('1 passed'),
    })
  })

  test.each(['esm', 'ts'])('as %s, for the client, holds nothing of the server', async (format) => {
    const project = createProject({
      ...configFile(`kinds: { routes: { only: 'server' }, panels: {} }, options: { a: { key: 'SECRET-option' } }`),
      ...pluginFile(
        'a',
        `routes: { 'SECRET-name': { SECRETfield: 'SECRET-data', run: () => 'SECRET-code' } }, panels: { p: { show: () => 'shown' } }`,
      ),
    })
    const written = () =>
      everythingIn(project, 'out').replace(/base64,(\S+)/g, (_, data) => Buffer.from(data, 'base64').toString())
    expect((await project.cli('generate', '--out', 'out')).stderr).toContain('side is unclear')
    expect(project.has('out')).toBe(false)
    await project.cli('generate', '--out', 'out', '--format', format, '--side', 'server')
    expect(written()).toContain('SECRET')
    await project.cli('generate', '--out', 'out', '--format', format, '--side', 'client')
    expect(written()).toContain('shown')
    expect(written()).not.toContain('SECRET')
  })

  test("doesn't guess the NODE_ENV that the modules will run under", async () => {
    const project = createProject({
      ...configFile(),
      ...pluginFile('a', 'commands: { it: { mode: process.env.NODE_ENV } }'),
    })
    expect((await project.json('generate', '--out', 'out')).diagnostics).toMatchObject([{ code: 'unreadable' }])
  })

  test('as ts exports each type of the d.ts', async () => {
    const project = createProject({
      ...configFile(),
      ...greeter,
      'src/main.ts': `export type { Config, Extension, Id, Plugin } from './registry/index.js'`,
    })
    await project.cli('generate', '--out', 'src/registry', '--format', 'ts')
    expect(await typeErrors(project, 'typescript', { allowJs: true })).toBe('')
  })

  test('removes its own stale files, and no others', async () => {
    const project = createProject({ ...sliced('js'), 'out/notes.md': 'mine' })
    const { written } = await project.json('generate', '--out', 'out')
    project.write({
      'out/copy.js': project.read('out/index.js'),
      'out/kinds/jobs.js': 'mine now',
      'src/plugins': null,
      ...configFile(),
    })
    expect((await project.cli('generate', '--out', 'out', '--check')).stderr).toContain('is no longer needed')

    const { removed } = await project.json('generate', '--out', 'out')
    expect(removed).toEqual(written.filter((file: string) => /slices|jobs\.d\.ts/.test(file)))
    expect(['notes.md', 'copy.js', 'kinds/jobs.js', 'slices'].map((name) => project.has(`out/${name}`))).toEqual([
      true,
      true,
      true,
      false,
    ])
    expect((await project.cli('generate', '--out', 'out', '--check')).status).toBe(0)
  })

  test("writes nothing if another's file is in the way", async () => {
    const project = createProject({ ...configFile(), ...greeter, 'src/index.js': 'mine' })
    const before = everythingIn(project, 'src')
    expect(await project.cli('generate', '--out', 'src')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('"src/index.js" is in the way'),
    })
    expect(everythingIn(project, 'src')).toBe(before)
    expect((await project.cli('generate', '--out', 'src/index.js/below')).status).toBe(2)
    expect((await project.cli('generate', '--format', 'cjs')).status).toBe(2)
  })
})

test('TypeScript runs in Node as it is written, where the tsconfig rewrites endings', async () => {
  const project = createProject({
    ...configFile(),
    ...greeter,
    'tsconfig.json': '{ "compilerOptions": { "rewriteRelativeImportExtensions": true } }',
    'src/plugins/typed.ts': pluginSource('typed', `commands: { go: { run: (): string => 'typed' } }`),
    'src/main.ts': `import commands from './registry/kinds/commands.ts'
      console.log(await commands.invoke('typed/commands/go', 'run', []))`,
  })
  await project.cli('generate', '--out', 'src/registry')
  expect(await project.node('src/main.ts')).toEqual({ status: 0, stdout: 'typed\n', stderr: '' })
})

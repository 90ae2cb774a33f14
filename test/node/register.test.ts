import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { startNode } from '../support/processes.ts'
import { CHECKOUT, configFile, createProject, pluginFile, pluginSource, type Project, run } from '../support/project.ts'

const REGISTER = ['--import', 'unplugin-registry/register']
const RUN_ALL = `import { commands } from 'virtual:plugins'
for (const { id, data, load } of commands) console.log(id, data.title, await (await load()).run())`

async function printed(project: Project, ...args: string[]) {
  const { status, stdout, stderr } = await project.node(...args)
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
  return stdout.trimEnd().split('\n')
}

const languages = {
  ...configFile(`kinds: { commands: {} }, define: { __CHANNEL__: '"beta"' }, alias: { '~lib': './lib' }`),
  'tsconfig.json': `{
    // with a comment
    "compilerOptions": { "paths": { "@/*": ["./lib/*"] }, "jsx": "react", "jsxFactory": "h" }
  }`,
  'lib/words.ts': `export enum Word { Hello = 'hello' }`,
  'lib/folder/index.js': `export const where = 'folder'`,
  'lib/titles.json': '\uFEFF{ "json": "from json" }',
  'lib/legacy.cjs': `module.exports = { first: 'one', second: require('./second').value }`,
  'lib/second.ts': `export const value: string = 'two'`,
  'lib/look.css': 'b { color: red }',
  'lib/note.txt': 'a note',
  'src/plugins/a.ts': pluginSource('a', `commands: { ts: { title: Word.Hello as string, run: (): string => where } }`, {
    above: `import { Word } from '../../lib/words.js'\nimport { where } from '../../lib/folder'`,
  }),
  'src/plugins/b.tsx': pluginSource('b', `commands: { jsx: { title: Word.Hello, run: () => <b>bold</b> } }`, {
    above: `import { Word } from '@/words'\nconst h = (tag: string, _: unknown, text: string) => tag + ':' + text`,
  }),
  'src/plugins/c.js': pluginSource('c', `commands: { json: { title: json, run: () => __CHANNEL__ + ' ' + note } }`, {
    above: `import { json } from '~lib/titles.json'\nimport note from '~lib/note.txt?raw'\nimport '~lib/look.css'`,
  }),
  'src/plugins/d.mts': pluginSource('d', `commands: { named: { title: first, run: () => second } }`, {
    above: `import { first, second } from '../../lib/legacy.cjs'`,
  }),
  'src/plugins/e.cjs': pluginSource(
    'e',
    `commands: { cjs: { title: __CHANNEL__, run: () => require('~lib/second').value } }`,
  ).replace('export default', 'module.exports ='),
}

const LANGUAGES = [
  'a/commands/ts hello folder',
  'b/commands/jsx hello b:bold',
  'c/commands/json from json beta a note',
  'd/commands/named one two',
  'e/commands/cjs beta two',
]

describe('register', () => {
  test.each(['module', 'commonjs'])('loads plugins as the reader saw them, in a package of type %s', async (type) => {
    const project = createProject(
      { ...languages, 'package.json': JSON.stringify({ type }), 'main.mts': RUN_ALL },
      { folder: 'my (1) café' },
    )
    expect(await printed(project, ...REGISTER, 'main.mts')).toEqual(LANGUAGES)
  })

  test('loads React, decorators and `export =`, and gives installed code the `define`', async () => {
    const project = createProject(
      {
        ...configFile(`kinds: { commands: {} }, define: { __MODE__: '"fast"' }`),
        'tsconfig.json': '{ "compilerOptions": { "experimentalDecorators": true } }',
        'node_modules/mode/package.json': '{}',
        'node_modules/mode/index.js': 'module.exports = __MODE__',
        ...pluginFile('a', `commands: { view: { title: 'JSX', run: () => (\n<b>bold</b>).type + mode } }`, {
          above: `import mode from 'mode'`,
        }),
        'src/plugins/b.cts': pluginSource(
          'b',
          `commands: { marked: { title: 'CTS', run() { class A { @mark go() {} }\nreturn new A().marked } } }`,
          {
            above: `function mark(target: any, key: string) { target.marked = key }`,
          },
        ).replace('export default', 'export ='),
        'main.js': RUN_ALL,
      },
      { packages: ['react'] },
    )
    expect(await printed(project, ...REGISTER, 'main.js')).toEqual([
      'a/commands/view JSX bfast',
      'b/commands/marked CTS go',
    ])
  })

  test('starts esbuild only for a file that it has not compiled', async () => {
    const project = createProject({
      ...configFile(),
      'src/plugins/a.ts': pluginSource('a', `commands: { one: { title: 'One', run: (): number => 1 } }`),
      'main.js': RUN_ALL,
    })
    expect(await printed(project, ...REGISTER, 'main.js')).toEqual(['a/commands/one One 1'])
    const withoutEsbuild = () =>
      run(project.root, process.execPath, [...REGISTER, 'main.js'], {
        ESBUILD_BINARY_PATH: join(project.root, 'package.json'),
      })
    expect(await withoutEsbuild()).toMatchObject({ status: 0, stdout: 'a/commands/one One 1\n' })

    project.write({
      'src/plugins/a.ts': pluginSource('a', `commands: { one: { title: 'One', run: (): number => 2 } }`),
    })
    expect(await printed(project, ...REGISTER, 'main.js')).toEqual(['a/commands/one One 2'])
  })

  test('a bad plugin stops the program with the text of check, and nothing runs', async () => {
    const project = createProject({
      ...configFile(),
      ...pluginFile('good', '', { above: `console.log('plugin ran')` }),
      ...pluginFile('bad', 'comands: {}'),
      'main.js': `console.log('program ran')`,
    })
    const { status, stdout, stderr } = await project.node(...REGISTER, 'main.js')
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' })
    expect(stderr).toContain('error[unknown-key]')
    expect((await project.cli('check')).stderr).toContain(stderr)
  })

  test('a held package stops the program', async () => {
    const project = createProject({
      ...configFile(),
      'package.json': '{ "type": "module", "dependencies": { "extra": "1" } }',
      'node_modules/extra/package.json': JSON.stringify({
        name: 'extra',
        version: '1.0.0',
        type: 'module',
        pluginEntries: { demo: '.' },
      }),
      'node_modules/extra/index.js': pluginSource('extra', `commands: { x: { title: 'X', run: () => 'ran' } }`),
      'main.js': RUN_ALL,
    })
    expect(await project.node(...REGISTER, 'main.js')).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('not-acknowledged'),
    })
    await project.cli('acknowledge', '--yes')
    expect(await printed(project, ...REGISTER, 'main.js')).toEqual(['extra/commands/x X ran'])
  })

  test('listing loads no plugin, and a plugin shares the registry and its modules with the program', async () => {
    const project = createProject({
      ...configFile(),
      'src/state.ts': 'export const state: string[] = []',
      ...pluginFile('a', `commands: { size: { run: () => state.push('plugin sees ' + commands.size) } }`, {
        above: `import commands from 'virtual:plugins/commands'\nimport { state } from '../state'\nconsole.log('loaded')`,
      }),
      'main.ts': `import { PluginError } from 'unplugin-registry/runtime'
        import { commands, plugins } from 'virtual:plugins'
        import { state } from './src/state.ts'
        console.log(plugins.get('a').files.join())
        await commands.invoke('a/commands/size', 'run', [])
        console.log(state.join())
        await commands.load('a/commands/sise').catch((error) => console.log(error instanceof PluginError))
        await import('virtual:plugins/comands').catch((error) => console.log(error.message))`,
    })
    expect(await printed(project, ...REGISTER, 'main.ts')).toEqual([
      'src/plugins/a.js,src/state.ts',
      'loaded',
      'plugin sees 1',
      'true',
      'There is no module "virtual:plugins/comands": the contract has no such kind. Did you mean "virtual:plugins/commands"?',
    ])
  })

  test.each([
    ['plugin', 'ts'],
    ['extension', 'ts'],
    ['extension', 'js'],
  ])("a stack trace names the author's line, split by %s, in %s", async (split, language) => {
    const project = createProject({
      ...configFile(`kinds: { commands: {} }, split: '${split}'`),
      [`src/plugins/a.${language}`]: pluginSource(
        'a',
        `commands: {\n  calm: { run: () => 1 },\n  angry: { run() {\n    throw new Error('no') } } }`,
        {
          above: language === 'ts' ? 'interface Unused {\n}' : '/*\n*/',
        },
      ),
      'main.js': `import { commands } from 'virtual:plugins'
        await commands.invoke('a/commands/angry', 'run', []).catch(({ cause }) => console.log(cause.stack.split('\\n')[1]))`,
    })
    expect((await printed(project, ...REGISTER, 'main.js'))[0]).toContain(`src/plugins/a.${language}:8:11`)
  })

  test('is on the server, and loads slices and eager fields as a bundle would', async () => {
    const project = createProject({
      ...configFile(`split: 'kind', kinds: {
        routes: { only: 'server', shape: { icon: code({ eager: true }), run: fn() } }, jobs: {}, panels: { only: 'client' } }`),
      'src/first.js': `console.log('first import')`,
      ...Object.fromEntries(
        ['icon', 'route', 'job', 'panel'].map((name) => [
          `src/${name}.js`,
          `console.log('${name} loads'); export default () => '${name}'`,
        ]),
      ),
      ...pluginFile(
        'a',
        `routes: { r: { icon, run: () => route() } }, jobs: { j: { run: () => job() } }, panels: { p: { run: () => panel() } }`,
        {
          above: ['icon', 'route', 'job', 'panel'].map((name) => `import ${name} from '../${name}.js'`).join('\n'),
        },
      ),
      'main.js': `import './src/first.js'
        import { panels, routes } from 'virtual:plugins'
        console.log(panels.size, routes.get('a/routes/r').eager.icon())
        console.log(await routes.invoke('a/routes/r', 'run', []))`,
    })
    expect(await printed(project, ...REGISTER, 'main.js')).toEqual([
      'first import',
      'icon loads',
      '0 icon',
      'route loads',
      'route',
    ])
  })

  test('serves require, and finds the config from the program when started elsewhere', async () => {
    const project = createProject({
      'tool/registry.config.js': configFile()['registry.config.js'],
      'tool/src/plugins/a.js': pluginSource('a', 'commands: { one: {} }'),
      'tool/bin/main.cjs': `console.log(require('virtual:plugins').commands.size, require.main === module)`,
    })
    expect(await printed(project, ...REGISTER, 'tool/bin/main.cjs')).toEqual(['1 true'])
  })

  test('leaves a closed pipe as quiet as plain Node does', async () => {
    const project = createProject({
      ...configFile(),
      'main.ts': `for (let line = 0; line < 100_000; line++) console.log(line)`,
    })
    const script = `"$0" ${REGISTER.join(' ')} main.ts | head -1`
    expect(await run(project.root, 'sh', ['-c', script, process.execPath])).toMatchObject({ stdout: '0\n', stderr: '' })
  })

  test('serves a worker', async () => {
    const project = createProject({
      ...configFile(),
      'src/plugins/a.ts': pluginSource('a', `commands: { one: { title: 'One', run: (): number => 1 } }`),
      'worker.js': RUN_ALL,
      'main.js': `import { Worker } from 'node:worker_threads'\nnew Worker('./worker.js')`,
    })
    expect(await printed(project, ...REGISTER, 'main.js')).toEqual(['a/commands/one One 1'])
  })

  test('the table has the NODE_ENV of the process', async () => {
    const project = createProject({
      ...configFile(),
      ...pluginFile('a', `commands: { env: { title: String(process.env.NODE_ENV), run: () => process.env.NODE_ENV } }`),
      'main.js': RUN_ALL,
    })
    for (const NODE_ENV of [undefined, 'staging']) {
      const { stdout } = await run(project.root, process.execPath, [...REGISTER, 'main.js'], { NODE_ENV })
      expect(stdout).toBe(`a/commands/env ${NODE_ENV} ${NODE_ENV}\n`)
    }
  })
})

describe.each(['module', 'commonjs'])('with tsx, in a package of type %s', (type) => {
  test.each([
    ['its command', [join(CHECKOUT, 'node_modules/tsx/dist/cli.mjs'), ...REGISTER]],
    ['its loader first', ['--import', 'tsx', ...REGISTER]],
  ])('%s', async (_, args) => {
    const project = createProject(
      {
        ...configFile(),
        'package.json': JSON.stringify({ type }),
        'src/state.ts': 'export const state: string[] = []',
        'src/plugins/a.ts': pluginSource('a', `commands: { push: { run: (): number => state.push('shared') } }`, {
          above: `import { state } from '../state'`,
        }),
        'main.ts': `import { commands } from 'virtual:plugins'
          import { state } from './src/state'
          commands.invoke('a/commands/push', 'run', []).then(() => console.log(state.join()))`,
      },
      { packages: ['tsx'] },
    )
    expect(await printed(project, ...args, 'main.ts')).toEqual(['shared'])
  })
})

test('broken JSON is an error that names its file and line', async () => {
  const project = createProject({
    ...configFile(),
    'data.json': '{\n  "a": nope\n}',
    'main.js': `import './data.json'`,
  })
  expect((await project.node(...REGISTER, 'main.js')).stderr).toContain("data.json:2: Unexpected token 'o'")
})

test.each([
  ['module-sync', []],
  ['development', ['--conditions', 'development']],
])('reads the file of a package that Node loads: %s', async (expected, flags) => {
  const exports = { development: './development.js', 'module-sync': './module-sync.js', default: './default.js' }
  const project = createProject({
    ...configFile(),
    'node_modules/which/package.json': JSON.stringify({ type: 'module', exports }),
    ...Object.fromEntries(
      Object.keys(exports).map((name) => [`node_modules/which/${name}.js`, `export default '${name}'`]),
    ),
    ...pluginFile('a', 'commands: { b: { title, run: () => title } }', { above: `import title from 'which'` }),
    'main.js': RUN_ALL,
  })
  expect(await printed(project, ...flags, ...REGISTER, 'main.js')).toEqual([`a/commands/b ${expected} ${expected}`])
  expect((await project.json('list')).extensions[0].data.title).toBe('module-sync')
})

test('`node --watch` starts again for a plugin that has never run, even after an error', async () => {
  const titled = (title: string) => pluginFile('a', `commands: { b: { title: ${title} } }`)
  const project = createProject({
    ...configFile(),
    ...titled('process.env.TITLE'),
    'main.js': `import { commands } from 'virtual:plugins'\nconsole.log('title', commands.list()[0].data.title)`,
  })
  const { output } = startNode(project.root, ['--watch', ...REGISTER, 'main.js'])
  const patience = { timeout: 30_000, interval: 1000 }
  await expect.poll(output, patience).toContain('Waiting for file changes')
  for (const title of ['1', '2'])
    await expect.poll(() => (project.write(titled(title)), output()), patience).toContain(`title ${title}`)
})

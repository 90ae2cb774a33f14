import fs from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { emitModuleTypes } from '../../src/compiler/5-emit/types/index.ts'
import { createBuilder } from '../../src/project/builder.ts'
import { CHECKOUT, configFile, createProject, type Project } from '../support/project.ts'
import { COMPILERS, typeErrors } from '../support/tsc.ts'

const FIXTURES = join(CHECKOUT, 'fixtures/types')
const SAME = { 'src/same.d.ts': fs.readFileSync(join(FIXTURES, 'same.d.ts'), 'utf8') }

// The two compilers take one each, so that both ways of resolving are tried.
const SETTINGS = {
  typescript: { module: 'nodenext', skipLibCheck: false, noUnusedLocals: true },
  'typescript-5': {
    module: 'preserve',
    verbatimModuleSyntax: true,
    noUncheckedIndexedAccess: true,
    exactOptionalPropertyTypes: true,
  },
}

function fixture(name: string) {
  const project = createProject(SAME, { packages: ['zod'], folder: 'my café (1)' })
  fs.cpSync(join(FIXTURES, name), project.root, { recursive: true })
  return project
}

async function writeTypes({ root }: Project, input = {}) {
  const build = await createBuilder(input, { root, side: 'server' }, { writesTypes: true }).build()
  if (!build.ok) throw new Error(build.render())
  return build
}

describe.each(COMPILERS)('%s', (compiler) => {
  const errorsIn = (project: Project, options = {}) =>
    typeErrors(project, compiler, { ...SETTINGS[compiler], ...options })

  test.each(['shaped', 'open', 'untyped', 'tangled'])(
    'the fixture "%s" has just the errors that it expects',
    async (name) => {
      const project = fixture(name)
      await writeTypes(project)
      expect(await errorsIn(project)).toBe('')
    },
  )

  test('the helpers infer and refuse unknown keys, and a contract keeps its types in a declaration', async () => {
    const project = fixture('authoring')
    const declaring = { noEmit: false, declaration: true, emitDeclarationOnly: true, rootDir: 'src', outDir: 'lib' }
    expect(await errorsIn(project, declaring)).toBe('')
    project.write({
      'src/config.ts': null,
      'src/fields.ts': `import type { Extension } from 'unplugin-registry'
        import type { contract } from '../lib/config.js'
        declare const tool: Extension<typeof contract, 'tools'>
        typeOf(tool.run).is<(n: number) => void>()`,
    })
    expect(await errorsIn(project)).toBe('')
  })

  test('3,000 ids stay exact', async () => {
    const plugin = (index: number) => {
      const ten = (body: string) => Array.from({ length: 10 }, (_, each) => `e${each}: { ${body} }`).join(', ')
      return `import { commands, tools, type Plugin } from 'virtual:plugins'
        export default {
          meta: { name: 'p${index}', namespace: 'p${index}', apiVersion: 1 },
          commands: { ${ten(`title: 'Go', run: () => ${index} as const`)}, },
          tools: { ${ten(`title: 'Do', run: (text) => text.length`)} },
          health: () => ({ ok: commands.list().every(({ id }) => !tools.has(id)) }),
        } satisfies Plugin`
    }
    const project = createProject({
      ...SAME,
      ...Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`src/plugins/p${index}.ts`, plugin(index)])),
      'registry.config.ts': `import { data, defineConfig, fn } from 'unplugin-registry'
        const shape = { title: data<string>(), run: fn<(text: string) => number>() }
        export default defineConfig({ apiVersion: 1, kinds: { commands: {}, tools: { shape } } })`,
      'src/main.ts': `import { commands, tools } from 'virtual:plugins'
        typeOf((await commands.load('p299/commands/e9')).run()).is<299>()
        for (const { id } of commands) typeOf((await commands.load(id)).run).is<any>()
        for (const { id } of tools) typeOf(await tools.invoke(id, 'run', ['a'])).is<number>()
        // @ts-expect-error
        tools.get('p300/tools/e0')`,
    })
    await writeTypes(project)
    expect(await errorsIn(project)).toBe('')
  })
})

const errorsIn = (project: Project, options = {}) =>
  typeErrors(project, 'typescript', { skipLibCheck: false, ...options })

test('with allowJs, JavaScript gives its own types', async () => {
  const project = fixture('open')
  project.write({
    'src/main.ts': `import { commands } from 'virtual:plugins'
      typeOf((await commands.load('plain/commands/untyped')).run()).is<boolean>()`,
  })
  await writeTypes(project)
  expect(await errorsIn(project, { allowJs: true })).toBe('')
})

test('an inline config is typed from its schemas', async () => {
  const project = fixture('untyped')
  const { default: config } = await import(join(project.root, 'registry.config.js'))
  project.write({ 'registry.config.js': null })
  await writeTypes(project, config)
  expect(await errorsIn(project)).toBe('')
})

test('a config whose type has lost its kinds is typed from its schemas', async () => {
  const project = fixture('untyped')
  const source = project.read('registry.config.js').replace(/\}\)\s*$/, "}) as import('unplugin-registry').UserConfig")
  project.write({ 'registry.config.js': null, 'registry.config.ts': source })
  await writeTypes(project)
  expect(await errorsIn(project)).toBe('')
})

test('a config with only open kinds stays out of a program that has a rootDir', async () => {
  const project = fixture('open')
  await writeTypes(project)
  expect(await errorsIn(project, { noEmit: false, composite: true, rootDir: 'src', outDir: 'lib' })).toBe('')
})

test('two registries keep their types apart, and a package gives its own', async () => {
  const project = createProject({
    ...SAME,
    'package.json': '{ "type": "module", "dependencies": { "dusk": "*" } }',
    'node_modules/dusk/package.json': '{ "name": "dusk", "version": "1.0.0", "main": "index.cjs" }',
    'node_modules/dusk/index.cjs': `exports.__esModule = true
      exports.default = { meta: { name: 'dusk', namespace: 'dusk', apiVersion: 1 }, themes: { dark: { shade: () => 9 } } }`,
    'node_modules/dusk/index.d.cts': `declare const plugin: { meta: {}; themes: { dark: { shade(): 9 } } }
      export default plugin`,
    'src/main.ts': `import themes from 'virtual:themes/themes'
      import * as other from 'virtual:plugins'
      typeOf((await themes.load('dusk/themes/dark')).shade()).is<9>()
      // @ts-expect-error
      void other.themes`,
  })
  await writeTypes(project, { apiVersion: 1, kinds: { commands: {} } })
  await writeTypes(project, {
    apiVersion: 1,
    kinds: { themes: {} },
    id: 'virtual:themes',
    plugins: ['dusk'],
    acknowledge: false,
  })
  expect(await errorsIn(project)).toBe('')
})

test('the types can stand beside a real module', async () => {
  const project = fixture('shaped')
  const { model, config } = await writeTypes(project)
  project.write({
    'src/virtual-plugins.d.ts': null,
    'src/out/index.d.ts': emitModuleTypes(model, config, `${project.root}/src/out`),
  })
  const paths = { 'virtual:plugins': ['./src/out/index.d.ts'], 'virtual:plugins/tools': ['./src/out/tools.d.ts'] }
  project.write({ 'src/out/tools.d.ts': "export { tools as default } from './index.js'" })
  expect(await errorsIn(project, { paths })).toBe('')
})

test('both sides, in any folder, write the same bytes', async () => {
  const meta = (name: string, more = '') => `meta: { name: '${name}', namespace: '${name}', apiVersion: 1, ${more} }`
  const tree = {
    ...configFile(`kinds: { panels: {}, routes: { only: 'server' } }`),
    'src/plugins/both.js': `export default { ${meta('both')}, panels: { a: { title: 'A' } }, routes: { b: { path: '/b' } } }`,
    'src/plugins/client.js': `export default { ${meta('client', "only: 'client'")}, panels: { c: { width: 1 } } }`,
  }
  const [server, client] = await Promise.all(
    ['server', 'client'].map(async (side) => {
      const project = createProject(tree, { folder: side })
      await writeTypes(project, { side })
      return project.read('src/virtual-plugins.d.ts')
    }),
  )
  expect(client).toBe(server)
  expect(client).toContain('"both/routes/b"')
  expect(server).toContain('"client/panels/c"')
})

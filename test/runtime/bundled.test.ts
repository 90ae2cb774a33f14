import { expect, test } from 'vitest'
import { builtFiles, bundleAndRun, BUNDLERS } from '../support/bundlers.ts'
import { configFile, createProject, pluginFile, pluginSource } from '../support/project.ts'

const meta = (name: string) => `meta: { name: '${name}', namespace: '${name}', apiVersion: 1 }`
const command = (name: string) => `commands: { c: { run: () => '${name}' } }`
const ALLOWS = `hooks: { h: { on: 'save', match: 'NAME', run() {} } }`
const THROWS = `process.emit('loading')`

const tree = {
  ...configFile(`kinds: { commands: {}, tools: {} }, hooks: { save: gate({ subject: 'path' }) },
    configs: { shape: { level: data({ schema: { type: 'integer' } }), command: ref('commands') } }`),
  ...pluginFile('early', ALLOWS.replace('NAME', 'early'), { above: THROWS }),
  'src/plugins/late.js': pluginSource('late', ALLOWS.replace('NAME', 'late')) + THROWS,
  ...pluginFile('lists', `commands: { c: { run: () => commands.size } }`, {
    above: `import { commands } from 'virtual:plugins'`,
  }),
  ...pluginFile('tool', `tools: { t: { note: 'UNUSED-KIND' } }`),
  ...pluginFile(
    'typed',
    `options: { schema: { type: 'object', properties: { port: { type: 'integer' } } } },
    async setup({ options, load }) { console.log(options.port, (await load('typed/commands/c')).run()) }, ${command('typed')}`,
  ),
  'src/main.js': `import { PluginError } from 'unplugin-registry/runtime'
    import { commands, configs, hooks, host } from 'virtual:plugins'
    async function main() {
      process.on('loading', () => { throw new Error('broken') })
      await host.start({ options: { typed: { port: 1 } }, disable: { tools: ['tool/tools/t'] }, onError() {} })
      for (const { id } of commands) console.log(await commands.invoke(id, 'run', []))
      for (const path of ['early', 'early', 'late', 'late']) console.log((await hooks.call('save', { path })).decision)
      await configs.resolve({ level: 'high' }).catch((error) => console.log(error instanceof PluginError, error.code))
    }
    main()`,
}

const commonJs = {
  'src/plugins/plain.cjs': `module.exports = { ${meta('plain')}, ${command('plain')} }`,
  'src/plugins/compiled.cjs': `Object.defineProperty(exports, '__esModule', { value: true })
    exports.default = () => ({ ${meta('compiled')}, ${command('compiled')} })`,
}

test.each(BUNDLERS)('every part runs when it is bundled by %s', async (bundler) => {
  // Rollup reads CommonJS only with a plugin.
  const hasCommonJs = bundler !== 'rollup'
  const project = createProject({ ...tree, ...(hasCommonJs && commonJs) })
  expect(await bundleAndRun(project, bundler)).toEqual([
    '1 typed',
    ...(hasCommonJs ? ['compiled', '4', 'plain'] : ['2']),
    'typed',
    ...Array.from({ length: 4 }, () => 'block'),
    'true INVALID_MANIFEST',
  ])
  // The plugin's own chunk may be written, for the host's sake. The table would name the kind beside the data.
  const tableOfTools = /tool\/tools\/t.{0,20}UNUSED-KIND/
  expect(
    Object.entries(builtFiles(project)).filter(([file, code]) => file.endsWith('.js') && tableOfTools.test(code)),
  ).toEqual([])
})

test.each(BUNDLERS)('an entry can await each part at its top level in %s', async (bundler) => {
  const main = `import { commands, configs, host } from 'virtual:plugins'
    await host.start({ options: { typed: { port: 1 } }, disable: { plugins: ['lists'] } })
    console.log(await commands.invoke('typed/commands/c', 'run', []), (await configs.resolve({ level: 2 })).config.level)`
  const project = createProject({ ...tree, 'src/main.js': main })
  expect(await bundleAndRun(project, bundler)).toEqual(['1 typed', 'typed 2'])
})

test("invoke is LOAD_FAILED while its own chunk can't be fetched", async () => {
  const main = `import { renameSync } from 'node:fs'
    import { commands } from 'virtual:plugins'
    renameSync('dist', 'gone')
    const { name, code, extension } = await commands.invoke('a/commands/c', 'run', []).catch((error) => error)
    console.log(name, code, extension)`
  const project = createProject({ ...configFile(), ...pluginFile('a', command('a')), 'src/main.js': main })
  expect(await bundleAndRun(project, 'esbuild')).toEqual(['PluginError LOAD_FAILED a/commands/c'])
})

const cyclic = {
  ...configFile(`kinds: { panels: { shape: { icon: code({ eager: true }), run: fn() } } }`),
  ...pluginFile(
    'a',
    `setup() {}, panels: { p: { icon: () => registry.panels.size, run: () => registry.plugins.has('a') } }`,
    {
      above: `import registry from 'virtual:plugins'`,
    },
  ),
  'src/main.js': `import panels from 'virtual:plugins/panels'
    import { host } from 'virtual:plugins'
    host.start().then(async () => console.log(panels.list()[0].eager.icon(), await panels.invoke('a/panels/p', 'run', [])))`,
}

test.each(BUNDLERS)('an eager plugin can import the registry that imports it, in %s', async (bundler) => {
  expect(await bundleAndRun(createProject(cyclic), bundler)).toEqual(['1 true'])
})

test('an eager plugin can import the registry that imports it, with no bundler', async () => {
  const result = await createProject(cyclic).node('--import', 'unplugin-registry/register', 'src/main.js')
  expect(result).toEqual({ status: 0, stdout: '1 true\n', stderr: '' })
})

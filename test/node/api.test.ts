import { describe, expect, test } from 'vitest'
import { loadRegistry } from '../../dist/node.js'
import { configFile, createProject, pluginFile, pluginSource, type Tree } from '../support/project.ts'

/** Runs a script that has the API in scope, and gives each value that it passed to `show`. */
async function shown(tree: Tree, script: string) {
  const project = createProject({
    ...tree,
    'main.mjs': `import fs from 'node:fs'
      import { check, loadRegistry } from 'unplugin-registry/node'
      const show = (value) => console.log(JSON.stringify(value))
      const contract = { apiVersion: 1, kinds: { commands: {} } }
      const edit = (file, from, to) => fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(from, to))
      const use = async ({ commands }) => show(await Promise.all(commands.list().map(async (entry) => [entry.data.title, (await entry.load()).run()])))
      ${script}`,
  })
  const { stdout, stderr } = await project.node('main.mjs')
  expect(stderr).toBe('')
  return {
    project,
    values: stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line)),
  }
}

const titled = (name: string, above: string) =>
  pluginSource(name, `commands: { one: { title, run: () => title } }`, { above })

describe('check', () => {
  test('gives what the commands check and list give', async () => {
    const tree = {
      ...configFile(),
      ...pluginFile('a', `commands: { one: { title: 'One' } }`),
      'src/plugins/lib/x.js': '',
    }
    const { project, values } = await shown(tree, 'show(await check())')
    expect(values[0].diagnostics).toHaveLength(1)
    expect(values[0]).toEqual({ ok: true, ...(await project.json('check')), ...(await project.json('list')) })
  })

  test('gives faults as diagnostics, and takes a whole config beside a file', async () => {
    const { values } = await shown(
      { ...configFile('kinds: { jobs: {} }'), ...pluginFile('a', 'jobs: { one: {} }') },
      `for (const config of [contract, { ...contract, dris: [] }, { root: 'nowhere' }, 'text', { config: 'registry.config.js' }]) {
        const { ok, diagnostics, extensions } = await check(config)
        show([ok, diagnostics.map(({ code }) => code).join(), extensions.length])
      }`,
    )
    const badConfig = [false, 'invalid-config', 0]
    expect(values).toEqual([[false, 'unknown-key', 0], badConfig, badConfig, badConfig, [true, '', 1]])
  })
})

describe('loadRegistry', () => {
  test('gives the exports of the virtual module, the same ones while nothing changes', async () => {
    const { values } = await shown(
      { 'src/plugins/a.ts': titled('a', `const title: string = 'One'`) },
      `const [first, second] = await Promise.all([loadRegistry(contract), loadRegistry(contract)])
      show([Object.keys(first), first === second])
      await use(first)
      const { PluginError } = await import('unplugin-registry/runtime')
      show(await first.commands.load('none').catch((error) => error instanceof PluginError))`,
    )
    expect(values).toEqual([
      [['commands', 'configs', 'default', 'hooks', 'host', 'plugins'], true],
      [['One', 'One']],
      true,
    ])
  })

  test("serves a plugin in a user's own folder, with no package around it", async () => {
    const above = `import { PluginError } from 'unplugin-registry/runtime'\nconst title = 'Outside'`
    const { values } = await shown(
      { '../home/a.js': pluginSource('a', `commands: { one: { title, run: () => PluginError.name } }`, { above }) },
      `await use(await loadRegistry({ ...contract, dirs: ['../home'] }))`,
    )
    expect(values).toEqual([[['Outside', 'PluginError']]])
  })

  test('works inside Vitest', async () => {
    const { root } = createProject({ ...configFile(), 'src/plugins/a.ts': titled('a', `const title: string = 'One'`) })
    const { commands } = await loadRegistry({ root })
    expect(await commands.invoke('a/commands/one', 'run', [])).toBe('One')
  })

  test('rejects a bad plugin with the text and the diagnostics, and runs none', async () => {
    const { project, values } = await shown(
      { ...configFile(), ...pluginFile('a', 'comands: {}', { above: `console.log('ran')` }) },
      `await loadRegistry().catch(({ message, diagnostics }) => show({ message, diagnostics }))`,
    )
    expect(values).toHaveLength(1)
    expect(values[0].diagnostics).toEqual((await project.json('check')).diagnostics)
    expect((await project.cli('check')).stderr).toContain(values[0].message)
  })

  test.each([
    ['ts', `export const title: string = 'v1'`, titled('a', `import { title } from '../title.ts'`), 'js'],
    ['json', `{ "title": "v1" }`, titled('a', `import { title } from '../title.json'`), 'js'],
    [
      'cjs',
      `exports.title = 'v1'`,
      titled('a', `const { title } = require('../title.cjs')`).replace('export default', 'module.exports ='),
      'cjs',
    ],
  ])('after each edit of a .%s file, loads the new code', async (ending, source, plugin, pluginEnding) => {
    const { values } = await shown(
      { [`src/title.${ending}`]: source, [`src/plugins/a.${pluginEnding}`]: plugin },
      `for (const version of [1, 2, 3]) {
        await use(await loadRegistry(contract))
        edit('src/title.${ending}', 'v' + version, 'v' + (version + 1))
      }`,
    )
    expect(values).toEqual(['v1', 'v2', 'v3'].map((version) => [[version, version]]))
  })

  test("an edited plugin keeps sharing the host's unchanged modules", async () => {
    const { values } = await shown(
      {
        'src/state.js': 'export const state = []',
        ...pluginFile('a', `commands: { one: { run: () => state.push('v1') } }`, {
          above: `import { state } from '../state.js'`,
        }),
      },
      `const { state } = await import('./src/state.js')
      await use(await loadRegistry(contract))
      edit('src/plugins/a.js', 'v1', 'v2')
      await use(await loadRegistry(contract))
      show(state)`,
    )
    expect(values.at(-1)).toEqual(['v1', 'v2'])
  })

  test('each config gets its own define, alias and side, and each plugin its own registry', async () => {
    const { values } = await shown(
      {
        'src/left.js': `export default 'left'`,
        'src/right.js': `export default 'right'`,
        'src/plugins/a.js': titled('a', `import hand from 'hand'\nconst title = hand + __MARK__`),
        ...pluginFile('b', `commands: { one: { title: 'b', run: () => plugins.get('b').options.n } }`, {
          above: `import { plugins } from 'virtual:plugins'`,
        }),
        ...pluginFile('c', `commands: { one: { title: 'c', run: () => 'c' } }`, { meta: `only: 'client'` }),
      },
      `const load = (hand, n, side) =>
        loadRegistry({ ...contract, side, alias: { hand: './src/' + hand + '.js' }, define: { __MARK__: String(n) }, options: { b: { n } } })
      const [first, second] = [await load('left', 1), await load('right', 2, 'client')]
      await use(second)
      await use(first)`,
    )
    expect(values).toEqual([
      [
        ['right2', 'right2'],
        ['b', 2],
        ['c', 'c'],
      ],
      [
        ['left1', 'left1'],
        ['b', 1],
      ],
    ])
  })
})

test('a config from another realm, as under Jest, is taken like any other', async () => {
  const project = createProject({
    ...pluginFile('a', 'commands: { hello: {}, UPPER: {} }'),
    'main.js': `import { runInNewContext } from 'node:vm'
      import { check } from 'unplugin-registry/node'
      const config = runInNewContext('({ apiVersion: 1, kinds: { commands: { names: /^[a-z]+$/ } }, options: { a: { deep: {} } } })')
      console.log((await check(config)).diagnostics.map(({ code }) => code).join())`,
  })
  expect((await project.node('main.js')).stdout).toBe('invalid-name\n')
})

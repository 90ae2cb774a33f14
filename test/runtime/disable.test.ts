import { describe, expect, test, vi } from 'vitest'
import { gate, ref } from '../../src/index.ts'
import { builtin, caught, logsLifecycle, open, plugin } from './open.ts'

const config = {
  builtins: ['./src/base.js'],
  kinds: { panels: { collisions: 'override' }, commands: { shape: { panel: ref('panels') } } },
  hooks: { save: gate() },
}
const tree = {
  ...builtin('panels: { home: {}, help: {} }'),
  ...plugin(
    'a',
    `panels: { mine: { overrides: 'home' }, extra: {} }, ${logsLifecycle('a')},
    hooks: { h: { on: 'save', run: () => ({ decision: 'block' }) } }`,
  ),
  ...plugin('b', `panels: { p: {} }`),
  ...plugin('c', `commands: { open: { panel: 'b/panels/p' } }, ${logsLifecycle('c')}`, {
    meta: `optionalDependsOn: ['a']`,
  }),
  ...plugin('d', '', { meta: `dependsOn: ['c']` }),
}
const shown = (table) => table.list().map(({ id, plugin: owner, overridden }) => [id, owner, overridden?.plugin])

describe.each([{ dev: false }, { dev: true }])('%o', (mode) => {
  test.each([{ plugins: ['a'] }, { panels: ['home'] }, { plugins: ['b'], commands: ['c/commands/open'] }])(
    'start with %j gives the tables that the config would, until stop',
    async (disable) => {
      const [{ host, panels, commands, plugins }, built] = [
        await open(config, tree, mode),
        await open({ ...config, disable }, tree),
      ]
      const before = shown(panels)
      await host.start({ disable })
      expect([shown(panels), shown(commands), plugins.list()]).toEqual([
        shown(built.panels),
        shown(built.commands),
        built.plugins.list(),
      ])
      expect(shown(panels)).not.toEqual(before)
      await host.stop()
      expect(shown(panels)).toEqual(before)
    },
  )
})

test.each([
  [{ plugins: ['bass'] }, 'Did you mean "base"?'],
  [{ panel: [] }, 'Did you mean "panels"?'],
  [{ panels: ['hom'] }, 'Did you mean "home"?'],
  [{ plugins: ['c'] }, '"d" needs "c"'],
  [{ plugins: ['b'] }, '"c/commands/open" needs "b/panels/p"'],
  [{ panels: ['b/panels/p'] }, '"c/commands/open" needs "b/panels/p"'],
])('start refuses to disable %j', async (disable, message) => {
  const { host, log } = await open(config, tree)
  const error = await caught(() => host.start({ disable }))
  expect([error.code, error.message, log()]).toEqual(['INVALID_OPTIONS', expect.stringContaining(message), ''])
})

test('reload switches a plugin off and on, with its hooks', async () => {
  const { host, panels, hooks, plugins, log } = await open(config, tree)
  await host.start()
  const [list, entry] = [panels.list(), panels.get('a/panels/extra')]
  const listener = vi.fn(() => panels.list() !== list)
  host.subscribe(listener)
  expect([(await hooks.call('save')).decision, log()]).toEqual(['block', '+a +c'])

  await host.reload('a', { enabled: false })
  expect([log(), panels.get('home').plugin, (await hooks.call('save')).decision]).toEqual(['-c -a +c', 'base', 'allow'])
  expect(listener.mock.results).toEqual([{ type: 'return', value: true }])
  expect([plugins.has('a'), plugins.all()[1]]).toMatchObject([false, { name: 'a', enabled: false }])
  expect(await caught(entry.load)).toMatchObject({ code: 'NOT_STARTED' })
  expect((await host.health()).map((each) => each.plugin)).toEqual(['base', 'b', 'c', 'd'])
  expect(await caught(() => host.reload('c', { enabled: false }))).toMatchObject({ code: 'INVALID_OPTIONS' })
  expect(await caught(() => host.reload('a', { enabled: 'false' }))).toMatchObject({ code: 'INVALID_OPTIONS' })

  await host.reload('a', { enabled: true })
  expect([log(), panels.get('home').plugin, (await hooks.call('save')).decision]).toEqual(['-c +a +c', 'a', 'block'])
})

test('a plugin that is enabled late still outlives what depends on it', async () => {
  const { host, log } = await open(config, tree)
  await host.start({ disable: { plugins: ['a'] } })
  await host.reload('a', { enabled: true })
  await host.stop()
  expect(log()).toBe('+c -c +a +c -c -a')
})

import { expect, test, vi } from 'vitest'
import { gate } from '../../src/index.ts'
import { caught, logsLifecycle, open, plugin } from './open.ts'

const version = (name: string, number: number, meta = '') =>
  plugin(name, `commands: { c: { title: 'v${number}', run: () => ${number} } }, ${logsLifecycle(name + number)}`, {
    meta,
  })
const titles = (table) => table.list().map(({ plugin: owner, data }) => `${owner} ${data.title}`)
const DEV = { dev: true }

test('an edit restarts that plugin and its dependents, on the same tables', async () => {
  const tree = { ...version('a', 1), ...version('b', 1, `dependsOn: ['a']`), ...version('c', 1) }
  const { host, commands, log, edit } = await open({}, tree, DEV)
  await host.start({ options: { a: { key: 'kept' } } })
  const [list, untouched] = [commands.list(), await commands.load('c/commands/c')]
  const seen: unknown[] = []
  log()
  host.subscribe(() => seen.push(log(), titles(commands)))

  await edit(version('a', 2))
  expect(seen).toEqual(['-b1 -a1 +a2 +b1', ['a v2', 'b v1', 'c v1']])
  expect(commands.list()).not.toBe(list)
  expect(await commands.invoke('a/commands/c', 'run', [])).toBe(2)
  expect(await commands.load('c/commands/c')).toBe(untouched)
  expect(host.context('a').options).toEqual({ key: 'kept' })
})

test('plugins come and go, with their hooks, whether or not the host is running', async () => {
  const guard = plugin('guard', `hooks: { h: { on: 'save', run: () => ({ decision: 'block' }) } }`)
  const { host, hooks, commands, plugins, log, edit } = await open({ hooks: { save: gate() } }, {}, DEV)
  await edit(version('b', 1))
  expect([titles(commands), log()]).toEqual([['b v1'], ''])
  await host.start()
  await edit({ ...version('a', 1), ...guard })
  expect([titles(commands), log(), (await hooks.call('save')).decision]).toEqual([['a v1', 'b v1'], '+b1 +a1', 'block'])
  await edit({ 'src/plugins/b.js': null, 'src/plugins/guard.js': null })
  expect([plugins.list().length, log(), (await hooks.call('save')).decision]).toEqual([1, '-b1', 'allow'])
})

test.each([
  ['setup throws', plugin('a', `commands: { c: {} }, setup() { throw new Error('oops') }`)],
  ['module throws', plugin('a', `commands: { c: {} }, setup() {}`, { above: `if (process.pid) log.missing()` })],
  ['options are invalid', plugin('a', `commands: { c: {} }, setup() {}, options: { schema: { required: ['key'] } }`)],
])('an edit whose %s is reported, and the next one recovers', async (_, broken) => {
  const { host, commands, log, edit } = await open(
    {},
    { ...version('a', 1), ...version('b', 1, `dependsOn: ['a']`) },
    DEV,
  )
  const onError = vi.fn()
  await host.start({ onError })
  await edit(broken)
  expect(onError.mock.calls[0]![0].plugin).toBe('a')
  expect((await caught(() => commands.load('a/commands/c'))).plugin).toBe('a')
  await edit(version('a', 3))
  expect(log()).toBe('+a1 +b1 -b1 -a1 +a3 +b1')
})

test('what was disabled stays so, and may be deleted', async () => {
  const { host, commands, log, edit } = await open({}, { ...version('a', 1), ...version('b', 1) }, DEV)
  await host.start({ disable: { plugins: ['a'] } })
  await edit(version('a', 2))
  expect([titles(commands), log()]).toEqual([['b v1'], '+b1'])
  await edit({ 'src/plugins/a.js': null })
  await host.reload('b', { enabled: false })
  expect(commands.size).toBe(0)
})

test('with no hot updates, the tables change at once', async () => {
  const { host, commands, log, edit } = await open({}, version('a', 1), DEV)
  await host.start({ api: {} })
  await edit(version('a', 2), 'define')
  expect(titles(commands)).toEqual(['a v2'])
  await commands.load('a/commands/c')
  expect(log()).toBe('+a1 -a1 +a2')
})

test('a start with other arguments takes over only where the app may run again', async () => {
  const { host, log, live } = await open({}, version('a', 1), DEV)
  await host.start({ api: {} })
  expect(await caught(() => host.start({ api: {} }))).toMatchObject({ code: 'ALREADY_STARTED' })
  live().allowReruns()
  const api = {}
  await Promise.all([host.start({ api: {} }), host.start({ api }), host.start({ api })])
  expect(log()).toBe('+a1 -a1 +a1 -a1 +a1')
  expect(host.context('a').api).toBe(api)
})

test('an edit changes the code of one shard', async () => {
  const tree = Object.assign({}, ...Array.from({ length: 200 }, (_, index) => version(`p${index}`, 1)))
  const { code, edit } = await open({}, tree, DEV)
  const next = await edit(version('p7', 2))
  expect(Object.keys(code).filter((name) => name.includes('shard'))).toHaveLength(4)
  expect(Object.keys(next).filter((name) => next[name] !== code[name])).toEqual([expect.stringContaining('shard')])
})

test('an update whose parts come from two compiles is passed over', async () => {
  const { commands, edit } = await open({}, version('a', 1), DEV)
  await edit(version('b', 1), 'swap', (definitions) => ({ ...definitions, plugins: definitions.plugins.slice(0, 1) }))
  await edit(version('b', 2), 'swap', (definitions) => ({ ...definitions, tables: [['commands', [['gone', 0, 1]]]] }))
  expect(titles(commands)).toEqual(['a v1'])
  await edit(version('b', 3))
  expect(titles(commands)).toEqual(['a v1', 'b v3'])
})

import { expect, onTestFinished, test, vi } from 'vitest'
import { event } from '../../src/index.ts'
import { caught, HELLO, logsLifecycle, open, plugin, turn } from './open.ts'

const logging = (name: string, meta = '') => plugin(name, `${HELLO}, ${logsLifecycle(name)}`, { meta })
const delegating = (name: string, meta = '') =>
  plugin(name, `${HELLO}, setup: (context) => context.api.${name}(context), teardown() { log('-${name}') }`, { meta })

function deferred() {
  let resolve
  const promise = new Promise((done) => (resolve = done))
  return { promise, resolve }
}

test('setups run in order and teardowns in reverse, and only between them does load work', async () => {
  const quiet = plugin('b', HELLO, { above: `log('b')` })
  const { host, commands, log } = await open({}, { ...logging('a', `dependsOn: ['c']`), ...quiet, ...logging('c') })
  const load = () => commands.load('a/commands/hello')
  expect(await caught(load)).toMatchObject({ code: 'NOT_STARTED', plugin: 'a' })
  await host.start()
  expect([log(), host.apiVersion, (await load()).run()]).toEqual(['+c +a', 1, 'hi'])
  const stopped = host.stop()
  expect(await caught(load)).toMatchObject({ code: 'NOT_STARTED' })
  await stopped
  expect(log()).toBe('-a -c')
  expect((await commands.load('b/commands/hello')).run()).toBe('hi')
})

test('a load made while start is under way waits, and changes no order', async () => {
  const { host, commands, log } = await open({}, { ...logging('a'), ...logging('b') })
  void host.start()
  await commands.load('b/commands/hello')
  expect(log()).toBe('+a +b')
})

test("a setup may use a plugin that comes after it, by load or by an event's hook", async () => {
  const listener = plugin('c', `${logsLifecycle('c')}, hooks: { h: { on: 'ready', run: () => log('heard') } }`)
  const { host, commands, hooks, log } = await open(
    { hooks: { ready: event() } },
    { ...delegating('a'), ...logging('b'), ...listener },
  )
  await host.start({ api: { a: () => commands.load('b/commands/hello').then(() => hooks.call('ready')) } })
  await host.stop()
  expect(log()).toBe('+b +c heard -a -c -b')
})

test('a lazy plugin is set up once, on first use, dependencies first', async () => {
  const { host, commands, log } = await open(
    {},
    {
      ...plugin('a', HELLO, { meta: `dependsOn: ['b']` }),
      ...logging('b', `lazy: true, dependsOn: ['c']`),
      ...logging('c', 'lazy: true'),
      ...logging('unused', 'lazy: true'),
      ...logging('z'),
    },
  )
  await host.start()
  expect(log()).toBe('+z')
  await Promise.all([commands.load('a/commands/hello'), commands.load('b/commands/hello')])
  await host.stop()
  expect(log()).toBe('+c +b -b -c -z')
})

test('a lazy setup that failed is tried again at the next use', async () => {
  const { host, commands } = await open({}, delegating('a', 'lazy: true'))
  await host.start({ api: { a: vi.fn().mockRejectedValueOnce('down') } })
  expect(await caught(() => commands.load('a/commands/hello'))).toMatchObject({ code: 'PLUGIN_FAILED', cause: 'down' })
  expect(await host.health()).toEqual([{ plugin: 'a', ok: false, message: '"a" failed in setup: down' }])
  await commands.load('a/commands/hello')
  expect(await host.health()).toMatchObject([{ ok: true }])
})

test('a plugin with only a teardown gets it once its code has loaded, before start or after', async () => {
  const only = (name: string) => plugin(name, `${HELLO}, teardown() { log('-${name}') }`)
  const { host, commands, log } = await open({}, { ...only('a'), ...only('b'), ...only('c') })
  await commands.load('a/commands/hello')
  await host.start()
  await commands.load('b/commands/hello')
  await host.stop()
  expect(log()).toBe('-b -a')
})

test('lifecycle members share one context, whose load gives a setup its own extensions', async () => {
  const body = `${HELLO},
    async setup(context) { context.api.push(context, this, await context.load('a/commands/hello')) },
    health(context) { context.api.push(context); return { ok: true } },
    teardown(context) { context.api.push(context) }`
  const { host, commands, plugins } = await open({}, { ...plugin('a', body), ...plugin('b') })
  const api: any[] = []
  expect(() => host.context('a')).toThrow('not running')
  await host.start({ api })
  const [context, self, extension] = api.splice(0)
  expect(Object.keys(context)).toEqual(['api', 'options', 'plugin', 'signal', 'defer', 'load'])
  expect(host.context('a')).toBe(context)
  expect(context.plugin).toBe(plugins.get('a'))
  expect(extension).toBe(await commands.load('a/commands/hello'))
  expect(self.commands.hello).toBe(extension)
  expect(await caught(() => context.load('b/commands/hello'))).toMatchObject({ code: 'UNKNOWN_EXTENSION' })
  expect((await host.context('b').load('b/commands/hello')).run()).toBe('hi')
  await host.health()
  await host.stop()
  expect(api.map((each) => each === context)).toEqual([true, true])
})

test('teardown aborts the signal, then runs what was deferred, last first, whatever throws', async () => {
  const body = `setup({ signal, defer }) {
      signal.addEventListener('abort', () => log('abort'))
      defer(() => log('first'))
      defer(() => { throw new Error('second') })
      defer(async () => log('third'))
    },
    teardown() { log('-b'); throw new Error('teardown') }`
  const { host, log } = await open({}, { ...logging('a'), ...plugin('b', body) })
  const errors: string[] = []
  await host.start({ onError: (error) => errors.push(`${error.code} ${error.plugin} ${error.cause.message}`) })
  const { defer } = host.context('b')
  await host.stop()
  expect(log()).toBe('+a abort -b third first -a')
  expect(errors).toEqual(['PLUGIN_FAILED b teardown', 'PLUGIN_FAILED b second'])
  const late = vi.fn()
  defer(late)
  expect(late).toHaveBeenCalledOnce()
})

test("a teardown's error is logged by default, and so is that of an onError", async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => logged.mockRestore())
  const { host } = await open({}, plugin('a', `setup() {}, teardown() { throw new Error('oops') }`))
  for (const onError of [undefined, () => Promise.reject(new Error('worse'))]) {
    await host.start({ onError })
    await host.stop()
  }
  await turn()
  expect(logged.mock.calls.map(([error]) => error.message)).toEqual(['"a" failed in teardown: oops', 'worse'])
})

test('a failed start tears down what had started, and can be tried again', async () => {
  const { host, commands, log } = await open({}, { ...logging('a'), ...delegating('b'), ...logging('c') })
  const cleanUp = vi.fn()
  const b = ({ defer }) => {
    defer(cleanUp)
    throw new Error('no database')
  }
  const [error, waiting] = await Promise.all([
    caught(() => host.start({ api: { b } })),
    caught(() => commands.load('c/commands/hello')),
  ])
  expect(error).toMatchObject({ code: 'PLUGIN_FAILED', plugin: 'b', cause: { message: 'no database' } })
  expect([log(), cleanUp.mock.calls.length, waiting.code]).toEqual(['+a -a', 1, 'NOT_STARTED'])
  await host.start({ api: { b() {} } })
  expect(log()).toBe('+a +c')
})

test('a setup that finishes after its time is torn down then', async () => {
  const { host, log } = await open({}, delegating('a'))
  await host.start({ api: { a() {} } }).then(host.stop)
  log()
  const late = deferred()
  const error = await caught(() => host.start({ api: { a: () => late.promise }, timeouts: { setup: 5 } }))
  expect([error.code, error.plugin, log()]).toEqual(['PLUGIN_TIMEOUT', 'a', ''])
  late.resolve()
  await turn()
  expect(log()).toBe('-a')
})

test('the time-outs are 30 s for setup, 10 s for teardown and 5 s for health', async () => {
  const body = ['setup', 'teardown', 'health'].map((member) => `${member}: ({ api }) => api.${member}`).join()
  const { host } = await open({}, plugin('a', body))
  await host.start({ api: {} }).then(host.stop)
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const never = new Promise(() => {})
  async function timeOf(work: Promise<unknown>) {
    const began = Date.now()
    const ended = work.catch(() => {}).then(() => Date.now() - began)
    await vi.runAllTimersAsync()
    return Math.round((await ended) / 10) * 10
  }
  expect(await timeOf(host.start({ api: { setup: never } }))).toBe(30_000)
  await host.start({ api: { teardown: never, health: never }, onError() {} })
  expect([await timeOf(host.health()), await timeOf(host.stop()), vi.getTimerCount()]).toEqual([5000, 10_000, 0])
})

test('a second start must have the same arguments, until stop', async () => {
  const { host, log } = await open({}, logging('a'))
  const api = {}
  await Promise.all([1, 2].map(() => host.start({ api, options: { a: { list: [1] } } })))
  for (const other of [{ api, options: { a: { list: [2] } } }, { api: {}, options: { a: { list: [1] } } }, undefined])
    expect(await caught(() => host.start(other))).toMatchObject({ code: 'ALREADY_STARTED' })
  await Promise.all([host.stop(), host.stop(), host.start(), host.reload('a')])
  expect(log()).toBe('+a -a +a -a +a')
})

test.each([
  [{ timeout: {} }, 'Did you mean "timeouts"?'],
  [{ timeouts: { hook: 1 } }, 'Did you mean "hooks"?'],
  [{ timeouts: { setup: '5' } }, 'timeouts.setup must be above 0.'],
  [{ options: { acne: {} } }, 'Did you mean "acme"?'],
  [{ options: { acme: 'x' } }, 'options.acme must be an object.'],
  [{ disable: ['acme'] }, 'disable must be an object.'],
  [{ disable: { plugins: 'acme' } }, 'disable.plugins must be a list.'],
  [null, 'must be an object.'],
])('start refuses %j', async (options, message) => {
  const { host, log } = await open({}, logging('acme'))
  expect(await caught(() => host.start(options))).toMatchObject({
    code: 'INVALID_OPTIONS',
    message: expect.stringContaining(message),
  })
  expect(log()).toBe('')
})

test('reload restarts dependents around the plugin, and nothing else', async () => {
  const { host, commands, log } = await open(
    {},
    {
      ...logging('a'),
      ...plugin('b', HELLO, { meta: `dependsOn: ['a']` }),
      ...logging('c', `optionalDependsOn: ['b']`),
      ...logging('d', `lazy: true, dependsOn: ['a']`),
      ...logging('e'),
    },
  )
  expect(await caught(() => host.reload('a'))).toMatchObject({ code: 'NOT_STARTED' })
  await host.start()
  const [{ signal }, list] = [host.context('a'), commands.list()]
  const listener = vi.fn()
  const unsubscribe = host.subscribe(listener)
  log()
  await host.reload('a')
  expect([log(), signal.aborted, host.context('a').signal.aborted]).toEqual(['-c -a +a +c', true, false])
  expect(commands.list()).toBe(list)
  expect(await caught(() => host.reload('nobody'))).toMatchObject({ code: 'UNKNOWN_EXTENSION' })
  unsubscribe()
  await host.stop()
  expect([log(), listener.mock.calls.length]).toEqual(['-e -c -a', 1])
})

test('a plugin whose reload failed hands nothing out until a setup succeeds', async () => {
  const { host, commands } = await open({}, delegating('a'))
  const api = { a: (): unknown => undefined }
  await host.start({ api })
  api.a = () => Promise.reject(new Error('down'))
  expect(await caught(() => host.reload('a'))).toMatchObject({ code: 'PLUGIN_FAILED' })
  expect(await caught(() => commands.load('a/commands/hello'))).toMatchObject({ code: 'PLUGIN_FAILED' })
  api.a = () => {}
  await host.reload('a')
  expect(await host.health()).toMatchObject([{ ok: true }])
})

test('health reports on every plugin, and never throws', async () => {
  const { host, log } = await open(
    {},
    {
      ...plugin('a', `health: () => ({ ok: false, message: 'Disk full', free: 0, plugin: 'forged' })`),
      ...plugin('b', `health() { throw new Error('oops') }`),
      ...plugin('c', `health: () => 'fine'`),
      ...plugin('d', HELLO, { above: `log('d')` }),
      ...plugin('e', `${logsLifecycle('e')}, health: () => ({ ok: true })`, { meta: 'lazy: true' }),
    },
  )
  expect((await host.health()).map(({ ok }) => ok)).toEqual([false, false, false, true, false])
  await host.start()
  expect(await host.health()).toEqual([
    { plugin: 'a', ok: false, message: 'Disk full', free: 0 },
    { plugin: 'b', ok: false, message: '"b" failed in health: oops' },
    { plugin: 'c', ok: false, message: '"c" failed in health: it must return { ok }' },
    { plugin: 'd', ok: true, message: '' },
    { plugin: 'e', ok: true, message: 'Not set up yet' },
  ])
  expect(log()).toBe('')
})

test('each registry has a host of its own', async () => {
  const [one, two] = [await open({}, logging('a')), await open({}, logging('a'))]
  await one.host.start()
  expect(await caught(() => two.commands.load('a/commands/hello'))).toMatchObject({ code: 'NOT_STARTED' })
})

test('in a reload, a teardown that needs its own plugin is refused, while other callers wait', async () => {
  const { host, commands } = await open({}, plugin('a', `${HELLO}, setup() {}, teardown: ({ api }) => api()`))
  const load = () => commands.load('a/commands/hello')
  const [refused, released] = [deferred(), deferred()]
  await host.start({
    api: () =>
      load()
        .catch(refused.resolve)
        .then(() => released.promise),
  })
  const reloaded = host.reload('a')
  expect(await refused.promise).toMatchObject({ code: 'NOT_STARTED', plugin: 'a' })
  const waiting = load()
  released.resolve()
  await reloaded
  expect((await waiting).run()).toBe('hi')
})

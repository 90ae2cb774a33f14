import { describe, expect, test } from 'vitest'
import { event, gate } from '../../src/index.ts'
import { caught, logsLifecycle, open, plugin, turn } from './open.ts'

const config = { hooks: { before: gate({ subject: 'tool' }), after: event({ subject: 'tool' }), tick: gate() } }
const hook = (run: string, match = '*', on = 'before') =>
  `hooks: { h: { on: '${on}', match: '${match}', run: ${run} } }`
const loud = (name: string, body: string, meta = '') => plugin(name, body, { meta, above: `log('${name} loads')` })

describe.each([{ dev: false }, { dev: true }])('%o', (mode) => {
  test('matching hooks run in order, in any case, and load when they first match', async () => {
    const { host, hooks, log } = await open(
      config,
      {
        ...loud('a', hook(`() => ({ context: 'a' })`, 'write|Edit')),
        ...loud('b', hook(`async (input) => ({ input: { ...input, text: input.text.trim() }, context: 'b' })`)),
        ...loud(
          'c',
          hook(`({ text }) => (text === 'secret' ? { decision: 'block', reason: 'private' } : undefined)`, 'write'),
        ),
        ...loud('d', hook(`() => ({ decision: 'allow', reason: 'fine', context: 'd' })`)),
      },
      mode,
    )
    await host.start()
    const call = (tool: string, text = '') => hooks.call('before', { tool, text })
    expect(log()).toBe('')
    expect(await call('constructor', ' x ')).toStrictEqual({
      decision: 'allow',
      input: { tool: 'constructor', text: 'x' },
      context: ['b', 'd'],
    })
    expect(log()).toBe('b loads d loads')
    expect((await call('EDIT')).context).toEqual(['a', 'b', 'd'])
    expect(await call('Write', ' secret ')).toStrictEqual({
      decision: 'block',
      reason: 'private',
      by: 'c',
      input: { tool: 'Write', text: 'secret' },
      context: ['a', 'b'],
    })
    expect((await call('')).context).toEqual(['b', 'd'])
  })
})

test('a hook gets its own this and the context of its plugin, which is set up first', async () => {
  const body = `${logsLifecycle('a')}, hooks: { h: { on: 'tick', run(input, context) { context.api.push(this.on, context) } } }`
  const { host, hooks, log } = await open(config, plugin('a', body, { meta: 'lazy: true' }))
  const api: unknown[] = []
  await host.start({ api })
  for (let round = 0; round < 2; round++) {
    await hooks.call('tick')
    expect([api.shift(), api.shift() === host.context('a')]).toEqual(['tick', true])
    await host.reload('a')
  }
  expect(log()).toBe('+a -a +a -a +a')
})

test('a call is refused before start, after stop, for an unknown event and with no subject', async () => {
  const { host, hooks } = await open({ hooks: { ...config.hooks, elsewhere: gate({ only: 'client' }) } }, {})
  await expect(hooks.call('tick')).rejects.toMatchObject({ code: 'NOT_STARTED' })
  await host.start()
  expect(await hooks.call('tick', 1)).toEqual({ decision: 'allow', input: 1, context: [] })
  await expect(hooks.call('befor', {})).rejects.toThrow('Did you mean "before"?')
  await expect(hooks.call('elsewhere')).rejects.toMatchObject({ code: 'UNKNOWN_EXTENSION' })
  for (const input of [undefined, null, {}, { tool: 1 }])
    await expect(hooks.call('before', input)).rejects.toThrow('"tool"')
  void host.stop()
  await expect(hooks.call('tick')).rejects.toMatchObject({ code: 'NOT_STARTED' })
})

describe('a gate fails closed', () => {
  const FAULTS: Record<string, (input: any) => unknown> = {
    throws: () => JSON.parse('{'),
    'throws nothing': () => {
      throw undefined
    },
    'throws what has no text': () => {
      throw Object.create(null)
    },
    hangs: () => new Promise(() => {}),
    'changes the subject': (input) => ({ input: { ...input, tool: 'other' } }),
    "changes the subject's case": (input) => ({ input: { ...input, tool: 'X' } }),
    'drops the subject': () => ({ input: {} }),
    'changes the subject in place': (input) => void (input.tool = 'other'),
    'has a getter that throws': () => Object.defineProperty({}, 'decision', { get: () => JSON.parse('{') }),
    ...Object.fromEntries(
      [null, false, true, 0, 'block', [], new Error('no'), new Map(), () => {}]
        .concat([
          { decision: 'deny' },
          { decision: null },
          { decison: 'block' },
          { reason: 1 },
          { context: ['a'] },
          { input: null },
        ] as any)
        .map((answer, index) => [`answers malformed ${index}`, () => answer]),
    ),
  }

  test.each(['sync', 'async'])('on every fault of a %s hook', async (way) => {
    const run = `${way === 'async' ? 'async ' : ''}(input, { api }) => api.answer(input)`
    const { host, hooks, log } = await open(config, {
      ...plugin('a', hook(run)),
      ...plugin('b', hook(`() => log('b')`)),
    })
    const api = { answer: (_input: unknown): unknown => undefined }
    const errors: string[] = []
    await host.start({ api, timeouts: { hooks: 5 }, onError: (error) => errors.push(error.code) })
    for (const [name, answer] of Object.entries(FAULTS)) {
      api.answer = answer
      const result = await hooks.call('before', { tool: 'x' })
      expect(result, name).toMatchObject({ decision: 'block', by: 'a', reason: expect.stringContaining('hooks.h') })
      expect(errors.splice(0), name).toEqual([name === 'hangs' ? 'PLUGIN_TIMEOUT' : 'PLUGIN_FAILED'])
    }
    expect(log()).toBe('')
  })

  test("each time that a hook can't be loaded, be set up or get valid options", async () => {
    const allow = (name: string) => hook('() => {}', name)
    const { host, hooks, project } = await open(config, {
      ...plugin('a', allow('a')),
      ...plugin('b', `${allow('b')}, setup() { throw new Error('down') }`, { meta: 'lazy: true' }),
      ...plugin('c', allow('c'), { meta: `dependsOn: ['b']` }),
      ...plugin('d', `${allow('d')}, options: { schema: z.object({ key: z.string() }) }`, {
        above: `import { z } from 'zod'`,
      }),
      ...plugin('e', allow('e')),
    })
    project.write({ 'src/plugins/a.js': 'throw new Error("broken")', ...plugin('e', '') })
    await host.start({ onError() {} })
    for (const tool of 'aabbccddee')
      expect(await hooks.call('before', { tool })).toMatchObject({ decision: 'block', by: tool })
  })

  test('when the host stops during the call', async () => {
    const tree = { ...plugin('a', hook('(input, { api }) => api.stop()')), ...plugin('b', hook('() => {}')) }
    const { host, hooks } = await open(config, tree)
    await host.start({ api: host, onError() {} })
    expect(await hooks.call('before', { tool: 'x' })).toMatchObject({ decision: 'block', by: 'b' })
  })
})

test("an event's hooks can't answer, fail the call or stop each other", async () => {
  const on = (run: string) => hook(run, '*', 'after')
  const { host, hooks, log } = await open(config, {
    ...plugin('a', on(`() => ({ decision: 'block', input: { tool: 'other' } })`)),
    ...plugin('b', on(`() => { throw new Error('oops') }`)),
    ...plugin('c', on(`(input, { api }) => new Promise((resolve, reject) => { api.fail = reject })`)),
    ...plugin('d', on(`({ tool }, { api }) => { log(tool); api.fail(new Error('late')); return 'nonsense' }`)),
  })
  const errors: string[] = []
  await host.start({
    api: {},
    timeouts: { hooks: 5 },
    onError: (error) => errors.push(`${error.code} ${error.plugin}`),
  })
  expect(await hooks.call('after', { tool: 'x' })).toBeUndefined()
  await turn()
  expect([log(), errors]).toEqual(['x', ['PLUGIN_FAILED b', 'PLUGIN_TIMEOUT c']])
  expect(await caught(() => hooks.call('after', {}))).toMatchObject({ code: 'INVALID_OPTIONS' })
})

test('the timer holds a process open for a hung hook, and for nothing else', async () => {
  const run = `async ({ tool }) => { if (tool === 'hang') await new Promise(() => {}) }`
  const { project } = await open(config, plugin('a', hook(run)))
  project.write({
    'main.js': `import { hooks, host } from './1/index.js'
      const timers = () => process.getActiveResourcesInfo().filter((name) => name === 'Timeout').length
      await host.start({ timeouts: { hooks: 20, setup: Infinity }, onError() {} })
      for (const tool of ['quick', 'quick', 'hang']) console.log((await hooks.call('before', { tool })).decision, timers())`,
  })
  expect(await project.node('main.js')).toEqual({ status: 0, stdout: 'allow 0\nallow 0\nblock 0\n', stderr: '' })
})

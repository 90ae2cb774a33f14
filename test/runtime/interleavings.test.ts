import * as fc from 'fast-check'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { createLinks } from '../../src/runtime/deferred/links.ts'
import { createHooks } from '../../src/runtime/hooks.ts'
import { createHost } from '../../src/runtime/host.ts'
import { createTable } from '../../src/runtime/table.ts'

// Random calls at random times, on plugins that misbehave at random. The plugins keep the books, and each rule that
// the runtime breaks is written to `faults`.

const LIMIT = 100
const NAMES = ['a', 'b', 'c', 'd']
const DELAYS = { now: 0, fail: 0, slow: 30, failSlowly: 30, late: LIMIT * 1.5, hang: Infinity }

const anyName = fc.constantFrom(...NAMES)
const scenario = fc.record({
  plugins: fc.tuple(
    ...NAMES.map((name, index) =>
      fc.record({
        name: fc.constant(name),
        after: fc.subarray(NAMES.slice(0, index)),
        lazy: fc.boolean(),
        setup: fc.constantFrom(true, true, false),
      }),
    ),
  ),
  /** What each import, setup, teardown and hook does, in turn. */
  conduct: fc.array(fc.constantFrom('now', 'now', 'now', 'now', 'slow', 'slow', 'slow', ...Object.keys(DELAYS)), {
    minLength: 1,
    maxLength: 40,
    size: 'max',
  }),
  steps: fc.array(
    fc.tuple(
      fc.constantFrom(
        'start',
        'start',
        'stop',
        'reload',
        'enable',
        'disable',
        'load',
        'load',
        'gate',
        'gate',
        'health',
      ),
      anyName,
      fc.constantFrom(-1, -1, 0, 10, 40, 250),
    ),
    { maxLength: 30, size: 'max' },
  ),
})

function createWorld({ plugins, conduct }) {
  const faults: string[] = []
  const check = (holds: unknown, rule: string) => holds || faults.push(rule)
  /** By context: one for each setup that was called. */
  const lives = new Map<any, { name: string; finished: boolean; teardowns: number; cleanUps: number }>()
  const isUp = (name: string) =>
    [...lives].some(([context, life]) => life.name === name && life.finished && !context.signal.aborted)
  const needsSetup = (name: string) => plugins.find((each) => each.name === name).setup
  const late = new Set()
  let turn = 0

  async function behave() {
    const way = conduct[turn++ % conduct.length]
    if (DELAYS[way]) await new Promise((resolve) => way === 'hang' || setTimeout(resolve, DELAYS[way]))
    if (way.startsWith('fail')) throw new Error(way)
  }

  const moduleOf = ({ name, after, setup }) => ({
    things: { [name]: { name } },
    async setup(context) {
      const life = { name, finished: false, teardowns: 0, cleanUps: 0 }
      check(!isUp(name), 'a plugin is set up while it is up')
      for (const other of after)
        check(registry.hides?.(other) || !needsSetup(other) || isUp(other), 'a setup runs before its dependency')
      lives.set(context, life)
      context.defer(() => life.cleanUps++)
      await behave()
      life.finished = true
      if (context.signal.aborted) late.add(context)
    },
    teardown(context) {
      if (setup) lives.get(context)!.teardowns++
      for (const other of late.has(context) ? [] : plugins)
        check(!isUp(other.name) || !other.after.includes(name) || isUp(name), 'a plugin goes down before its dependent')
      return behave()
    },
    health: () => behave().then(() => ({ ok: true })),
    hooks: {
      h: {
        async run(input, context) {
          check(
            !context.signal.aborted && (!setup || lives.get(context)!.finished),
            'a hook runs while its plugin is down',
          )
          await behave()
          input.checked.push(name)
        },
      },
    },
  })

  const registry: any = {}
  const sources = plugins.map((each) => {
    const module = { default: moduleOf(each) }
    // With no host there is no time-out, so an import may hang only under one.
    const download = () => (registry.session ? behave() : Promise.resolve()).then(() => module)
    return [each.name, download, Number(each.setup)]
  })
  const links = createLinks({ tables: [], plugins: NAMES.map((name) => [name, [], []]) })
  const host = createHost(registry, {
    apiVersion: 1,
    infos: NAMES.map((name) => ({ name, source: 'local', options: {} })),
    needs: plugins.map((each) => ({ ...each, teardown: true, health: true })),
    sources: sources.map((source) => [source]),
    links: async () => ({ default: links }),
  })
  const things = createTable(registry, 'things', { ids: NAMES, data: [], sources })
  const index = {
    isGate: true,
    hooks: NAMES.map((plugin) => ({ plugin, name: 'h', slice: 0 })),
    always: [0, 1, 2, 3],
    named: [],
  }
  const hooks = createHooks(registry, { events: [['gate', index]] })
  const started = { timeouts: { setup: LIMIT, teardown: LIMIT, health: LIMIT, hooks: LIMIT }, onError() {} }
  const counts = { allowed: 0, loaded: 0 }

  const actions = {
    start: () => host.start(started),
    stop: () => host.stop().catch(() => faults.push('stop rejects')),
    reload: (name) => host.reload(name),
    enable: (name) => host.reload(name, { enabled: true }),
    disable: (name) => host.reload(name, { enabled: false }),
    health: () => host.health().catch(() => faults.push('health rejects')),
    async load(name) {
      const wasRunning = registry.session
      await things.load(name)
      check(!needsSetup(name) || wasRunning, 'load works while the host is stopped')
      check(
        !needsSetup(name) || [...lives.values()].some((life) => life.name === name && life.finished),
        'load beats setup',
      )
      counts.loaded++
    },
    async gate() {
      const input = { checked: [] }
      const due = NAMES.filter((name) => things.has(name))
      const { decision } = (await hooks.call('gate', input)) as any
      check(decision === 'block' || String(input.checked) === String(due), 'a gate allows what it did not check')
      if (decision === 'allow') counts.allowed++
    },
  }
  return { actions, faults, lives, counts }
}

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

// The test runner fails on any rejection that nothing handles.
test('no interleaving deadlocks, leaks, or lets anything through unchecked', async () => {
  const totals = { setups: 0, allowed: 0, loaded: 0 }
  const property = fc.asyncProperty(scenario, async ({ steps, ...setting }) => {
    const { actions, faults, lives, counts } = createWorld(setting)
    let unsettled = 0
    for (const [action, name, pause] of [...steps, ['stop', 'a', 0] as const]) {
      unsettled++
      void actions[action](name)
        .catch((error) => error.name === 'PluginError' || faults.push(`${action} rejects with ${error.stack}`))
        .then(() => unsettled--)
      if (pause >= 0) await vi.advanceTimersByTimeAsync(pause)
    }
    await vi.runAllTimersAsync()

    expect({ faults, unsettled, timers: vi.getTimerCount() }).toEqual({ faults: [], unsettled: 0, timers: 0 })
    for (const [{ signal }, { finished, teardowns, cleanUps }] of lives)
      expect([signal.aborted, teardowns, cleanUps]).toEqual([true, Number(finished), 1])
    totals.setups += lives.size
    totals.allowed += counts.allowed
    totals.loaded += counts.loaded
  })
  await fc.assert(property, { seed: 5, numRuns: Number(process.env.LIFECYCLE_RUNS ?? 1000) })
  for (const total of Object.values(totals)) expect(total).toBeGreaterThan(100)
})

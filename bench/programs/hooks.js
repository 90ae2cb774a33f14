// hooks.js <dispatcher>
import { readdirSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { median } from '../harness/median.js'
import { printAnswer, report } from './report.js'

const EVENTS = ['sparse', 'dense', 'async']
const [CALLS_PER_BATCH, WARM_UP_MS, TIMED_MS] = [1000, 100, 60]

const importFile = (path) => import(pathToFileURL(path).href)
const resultOf = (verdict) => verdict ?? { decision: 'allow' }

async function tapableFor(event) {
  const { AsyncSeriesBailHook, HookMap, SyncBailHook } = (await import('tapable')).default
  const [Hook, tap, call] =
    event === 'async' ? [AsyncSeriesBailHook, 'tapPromise', 'promise'] : [SyncBailHook, 'tap', 'call']
  const finish = event === 'async' ? (verdict) => verdict.then(resultOf) : resultOf
  return { HookMap, create: () => new Hook(['input']), tap, call, finish }
}

// Each takes one event's hooks, and gives the function that calls them.
const PEERS = {
  async tapable(event, hooks) {
    const { create, tap, call, finish } = await tapableFor(event)
    const gate = create()
    for (const { match, run } of hooks) {
      gate[tap]('hook', match ? (input) => (input.tool === match ? run(input) : undefined) : run)
    }
    return (input) => finish(gate[call](input))
  },

  async 'tapable, HookMap'(event, hooks) {
    const { HookMap, create, tap, call, finish } = await tapableFor(event)
    const gates = new HookMap(create)
    for (const { match = '*', run } of hooks) gates.for(match)[tap]('hook', run)
    return (input) => finish((gates.get(input.tool) ?? gates.get('*'))[call](input))
  },

  // It has a name for each subject, and since it ignores what a hook returns, the verdict goes in an argument.
  async hookable(event, hooks) {
    const gates = (await import('hookable')).createHooks()
    for (const { match = '*', run } of hooks) {
      const sync = (input, call) => void (call.verdict ??= run(input))
      gates.hook(match, event === 'async' ? async (input, call) => void (call.verdict ??= await run(input)) : sync)
    }
    return async (input) => {
      const call = { verdict: undefined }
      await gates.callHook(event === 'sparse' ? input.tool : '*', input, call)
      return resultOf(call.verdict)
    }
  },
}

async function gatesOf(dispatcher) {
  if (dispatcher === 'registry') {
    const { hooks } = await importFile('dist/registry/main.js').then(() => globalThis.started)
    return EVENTS.map((event) => (input) => hooks.call(event, input))
  }
  const plugins = await Promise.all(readdirSync('src/plugins').map((file) => importFile(`src/plugins/${file}`)))
  const hooks = plugins.flatMap((plugin) => Object.values(plugin.default.hooks))
  const hooksOn = (event) => hooks.filter(({ on }) => on === event)
  return Promise.all(EVENTS.map((event) => PEERS[dispatcher](event, hooksOn(event))))
}

const inputs = Array.from({ length: 100 }, (_, index) => ({ tool: `tool${index}`, path: 'notes.md' }))

async function nanosecondsPerCall(gate, duration) {
  const batches = []
  const deadline = performance.now() + duration
  do {
    const began = performance.now()
    for (let call = 0; call < CALLS_PER_BATCH; call++) await gate(inputs[call % inputs.length])
    // What a dispatcher leaves for the event loop is part of its cost.
    await setImmediate()
    batches.push(performance.now() - began)
  } while (performance.now() < deadline)
  return (median(batches) * 1e6) / CALLS_PER_BATCH
}

const answers = {}
for (const [index, gate] of (await gatesOf(process.argv[2])).entries()) {
  const event = EVENTS[index]
  answers[event] = []
  for (const path of ['notes.md', 'secret7', 'secret8']) {
    const { decision, reason } = await gate({ tool: 'tool7', path })
    answers[event].push(reason ?? decision)
  }
  await nanosecondsPerCall(gate, WARM_UP_MS)
  report({ [event]: await nanosecondsPerCall(gate, TIMED_MS) })
}
printAnswer(answers)

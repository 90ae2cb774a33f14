import { inspect } from 'node:util'
import { isRecord } from '../../shared/json.ts'
import { messageOf } from '../../shared/text.ts'
import type { Task } from '../protocol.ts'
import { type Bench, entryAt, importFile, NO_TIMEOUTS } from './bench.ts'
import { Fault } from './faults.ts'

type Check = (extension: unknown, fixture: unknown) => unknown

/** Gives the message of each extension whose data isn't the table's. */
async function loadExtensions(bench: Bench): Promise<string[]> {
  const { inert } = await bench.load()
  const mismatches: string[] = []
  for (const place of bench.trial.places) {
    await entryAt(inert, place)
      .load()
      .catch((error) => (error.code === 'DATA_MISMATCH' ? mismatches.push(error.message) : Promise.reject(error)))
  }
  return mismatches
}

async function checkOptions(bench: Bench): Promise<void> {
  const { host } = (await bench.load()).inert
  bench.step('Validating the options')
  try {
    await host.start({ options: await bench.options(), timeouts: NO_TIMEOUTS })
  } catch (error) {
    throw new Fault(
      `${messageOf(error)}\nFix the defaults, or give what has none in the fixture's "options", under the plugin's name.`,
    )
  }
  await host.stop()
}

async function cycle(bench: Bench, times: number): Promise<void> {
  while (bench.stops() < times) {
    await bench.start()
    await bench.stop()
  }
}

async function checkHealth(bench: Bench): Promise<void> {
  if (!(await bench.load()).plugin.health) return
  const { plugin, real } = await bench.start()
  bench.step('health()')
  const report: unknown = await plugin.health(real.host.context(bench.trial.name))
  if (isRecord(report) && typeof report.ok === 'boolean' && typeof (report.message ?? '') === 'string') return
  throw new Fault(
    `health() must give { ok: boolean, message?: string }, and gave ${inspect(report, { breakLength: Infinity })}.`,
  )
}

/** The functions that a kind's module exports, by name or in its default export, and the fixture that it brings. */
async function kindModuleOf(file: string, bench: Bench): Promise<{ checks: Map<string, Check>; fixture: unknown }> {
  bench.step("Loading the kind's checks")
  const { default: first, 'module.exports': _, ...named } = await importFile(file)
  const { fixture, ...members } = { ...named, ...(typeof first === 'function' ? { [first.name]: first } : first) }
  const checks = Object.entries(members).filter((member): member is [string, Check] => typeof member[1] === 'function')
  if (checks.length === 0) throw new Fault('It exports no function.')
  return { checks: new Map(checks), fixture }
}

async function checkKind({ file, check, place }: Extract<Task, { type: 'kind' }>, bench: Bench): Promise<void> {
  const { checks, fixture } = await kindModuleOf(file, bench)
  const extension = await entryAt((await bench.start()).real, place).load()
  bench.step('The check')
  await checks.get(check)!(extension, (await bench.fixture()) ?? fixture ?? {})
}

async function checkData(bench: Bench): Promise<void> {
  const mismatches = await loadExtensions(bench)
  if (mismatches.length > 0) throw new Fault(mismatches.join('\n'))
}

async function checkLeaks(bench: Bench): Promise<void> {
  await cycle(bench, 1)
  const leaks = await (await bench.load()).leaks()
  if (leaks.length > 0)
    throw new Fault(`Still open after teardown: ${leaks.join(', ')}. Close each in teardown, or with context.defer.`)
}

const TASKS = {
  fixture: (bench) => bench.fixture(),
  load: loadExtensions,
  data: checkData,
  options: checkOptions,
  setup: (bench) => bench.start(),
  teardown: (bench) => cycle(bench, 1),
  restart: (bench) => cycle(bench, 2),
  leaks: checkLeaks,
  health: checkHealth,
  finish: (bench) => bench.stop(),
} satisfies Record<string, (bench: Bench) => Promise<unknown>>

/** Throws if the plugin fails. A task may be the first on its thread, so each does all that it needs. */
export async function perform(task: Task, bench: Bench): Promise<string[] | undefined> {
  if (task.type === 'list') return [...(await kindModuleOf(task.file, bench)).checks.keys()]
  await (task.type === 'kind' ? checkKind(task, bench) : TASKS[task.type](bench))
  return undefined
}

import { folderOf } from '../shared/paths.ts'
import { quote } from '../shared/text.ts'
import { fileOf } from './locate.ts'
import type { Place } from './protocol.ts'
import { type CheckResult, verdict } from './result.ts'
import { createSandbox, type Sandbox } from './sandbox.ts'
import type { Subject } from './subjects.ts'
import { trialOf } from './trial.ts'

export interface Conditions {
  readonly fixture?: unknown
  /** In place of `fixture`: the specifier of a module that exports it. */
  readonly fixtureModule?: string
  readonly timeout?: number
}

const TIMEOUT = 10_000

/** In order. Each has the check that must pass before it can run, and what it shows if it passes itself. */
const CHECKS = {
  load: { needs: 'static', shows: 'The module and each extension load.' },
  data: { needs: 'load', shows: 'The loaded data is what the table holds.' },
  options: { needs: 'load', shows: 'Its options are valid.' },
  setup: { needs: 'options', shows: 'It is set up.' },
  teardown: { needs: 'setup', shows: 'It is torn down.' },
  restart: { needs: 'teardown', shows: 'It is set up and torn down a second time.' },
  leaks: { needs: 'teardown', shows: 'No timer or handle is left.' },
  health: { needs: 'setup', shows: 'Its health report is well formed.' },
} as const

type Name = keyof typeof CHECKS

/** Whether the plugin has what a check is about. One that hasn't can still fail it, through what it depends on. */
function isAbout(name: Name, { plugin: { module } }: Subject): boolean {
  if (name === 'options') return module.options !== undefined
  if (name === 'setup' || name === 'health') return module.lifecycle.includes(name)
  return (name !== 'teardown' && name !== 'restart') || module.lifecycle.some((member) => member !== 'health')
}

/** For each of the plugin's kinds that has checks of its own, their module, or nothing if it is missing. */
function kindModulesOf({ plugin, build: { config }, files, contractFile }: Subject) {
  const folders = [contractFile ? folderOf(contractFile) : config.root, config.root]
  return [...new Set(plugin.module.extensions.map(({ kind }) => kind))].flatMap((kind) => {
    const specifier = config.contract.kinds.get(kind)?.conformance
    return specifier
      ? { kind, specifier, file: folders.map((folder) => fileOf(specifier, folder, files)).find(Boolean) }
      : []
  })
}

async function checkKind(
  sandbox: Sandbox,
  module: ReturnType<typeof kindModulesOf>[number],
  places: readonly Place[],
): Promise<CheckResult[]> {
  const { kind, specifier, file } = module
  const listed = file ? await sandbox.run({ type: 'list', file }) : { fault: 'It is not there.' }
  if (!file || listed.fault !== undefined)
    return [verdict(`${kind}: checks`, `The kind's checks in ${quote(specifier)} can't be run. ${listed.fault}`, '')]

  const results: CheckResult[] = []
  for (const place of places.filter((each) => each.kind === kind)) {
    for (const check of listed.names ?? []) {
      const { fault } = await sandbox.run({ type: 'kind', file, check, place })
      results.push(verdict(`${place.id}: ${check}`, fault, `It passes this check of ${quote(kind)}.`))
    }
  }
  return results
}

async function runChecks(
  sandbox: Sandbox,
  subject: Subject,
  places: readonly Place[],
  hasFixture: boolean,
): Promise<CheckResult[]> {
  const results: CheckResult[] = []
  const passed = new Set(['static'])
  const lacksApi = subject.build.config.contract.hasApi && !hasFixture

  for (const [name, { needs, shows }] of Object.entries(CHECKS) as [Name, (typeof CHECKS)[Name]][]) {
    if (!passed.has(needs)) continue
    // A plugin that can be set up just once needs a new thread for what follows.
    if (name === 'health' && !passed.has('restart')) await sandbox.close()
    const { fault } = await sandbox.run({ type: name })
    if (fault === undefined) passed.add(name)
    const hint =
      fault && name === 'setup' && lacksApi ? `\nThe host hands plugins an api, and no fixture gave one.` : ''
    if (fault !== undefined || isAbout(name, subject)) results.push(verdict(name, fault && fault + hint, shows))
  }
  if (passed.has('setup'))
    for (const module of kindModulesOf(subject)) results.push(...(await checkKind(sandbox, module, places)))
  if (passed.has('restart')) await sandbox.run({ type: 'finish' })
  return results
}

/** Really loads the plugin, and tries it. */
export async function checkBehaviour(
  subject: Subject,
  { fixture, fixtureModule, timeout = TIMEOUT }: Conditions,
): Promise<CheckResult[]> {
  const fixtureFile = fixtureModule && fileOf(fixtureModule, subject.build.config.root, subject.files)
  if (fixtureModule && !fixtureFile) return [verdict('fixture', `There is no module ${quote(fixtureModule)}.`, '')]

  const hostFiles = [fixtureFile, ...kindModulesOf(subject).map(({ file }) => file)].filter(
    (file) => file !== undefined,
  )
  const trial = await trialOf(subject, hostFiles, fixtureFile)
  const sandbox = createSandbox(trial, fixture, timeout)
  try {
    const { fault } = await sandbox.run({ type: 'fixture' })
    if (fault !== undefined) return [verdict('fixture', fault, '')]
    return await runChecks(sandbox, subject, trial.places, (fixture ?? fixtureFile) !== undefined)
  } finally {
    await sandbox.close()
  }
}

import { fileURLToPath } from 'node:url'
import { resolve } from 'pathe'
import type { Side } from '../contract/events.ts'
import { isScript } from '../shared/paths.ts'
import { count } from '../shared/text.ts'
import { checkBehaviour, type Conditions } from './behaviour.ts'
import { checkPackage } from './package.ts'
import { type CheckResult, verdict } from './result.ts'
import { findSubjects, type Subject } from './subjects.ts'

export interface ConformOptions {
  /** The host's contract, or the specifier of a module that exports it. By default, the project's config. */
  readonly contract?: object | string | URL
  /**
   * What a kind's checks get as their second argument, or the path of a script that exports it by default. Its `api`
   * and its `options`, by plugin name, go to `host.start`.
   */
  readonly fixture?: unknown
  /** What paths are relative to. By default, the current folder. */
  readonly root?: string
  /** By default the server, unless the plugin is only for the client. */
  readonly side?: Side
  /**
   * How long one step, such as a `setup`, may take, in milliseconds.
   *
   * @default 10_000
   */
  readonly timeout?: number
}

const pathOf = <T>(value: T | URL): T | string =>
  value instanceof URL || (typeof value === 'string' && value.startsWith('file:')) ? fileURLToPath(value) : value

/** All the checks of a plugin that has passed the static ones. */
export async function checkSubject(subject: Subject, conditions: Conditions): Promise<CheckResult[]> {
  const { extensions } = subject.plugin.module
  return [
    verdict('static', false, `It fits the contract, with ${count(extensions.length, 'extension')}.`),
    ...checkPackage(subject),
    ...(await checkBehaviour(subject, conditions)),
  ]
}

/**
 * Checks a plugin against its contract, then loads it on a thread of its own and tries it. `specifier` is a file, a
 * package, a package's folder or a plugin's name. A check that can't run after another's failure is not in the list.
 *
 * @example
 * const results = await conform('.', { contract: 'some-host/contract' })
 * assert.deepEqual(results.filter(({ ok }) => !ok), [])
 */
export async function conform(specifier: string | URL, options: ConformOptions = {}): Promise<CheckResult[]> {
  const { contract, fixture, root = '.', side, timeout, ...unknown } = options
  const [stray] = Object.keys(unknown)
  if (stray !== undefined) throw new TypeError(`conform() has no option "${stray}".`)
  if (timeout !== undefined && !(timeout > 0)) throw new TypeError('conform(): "timeout" must be above 0.')

  const setting = { contract: pathOf(contract), root: resolve(pathOf(root)), side }
  const { findings, subjects } = await findSubjects([pathOf(specifier)], setting)
  if (!subjects) return [verdict('static', findings.render({ severity: 'error' }), '')]

  const path = pathOf(fixture)
  const conditions =
    typeof path === 'string' && isScript(path) ? { fixtureModule: path, timeout } : { fixture, timeout }
  const results: CheckResult[] = []
  for (const subject of subjects) {
    const prefix = subjects.length > 1 ? `${subject.plugin.meta.name}: ` : ''
    const checks = await checkSubject(subject, conditions)
    results.push(...checks.map((check) => ({ ...check, name: prefix + check.name })))
  }
  return results
}

import * as report from '../../diagnostics/catalogue/check.ts'
import type { Member } from '../../reader/seen.ts'
import type { Json } from '../../shared/json.ts'
import type { Reference, SharedConfig } from '../model.ts'
import type { Checking } from './checking.ts'
import { checkData, referencesIn } from './fields.ts'
import { Inspector, isUndefined } from './inspector.ts'

/** A field that a config leaves out gets no default, which would replace what an earlier config had set. */
export function checkSharedConfig(name: string, member: Member, outer: Checking): SharedConfig {
  const inspector = new Inspector()
  const keys = ['configs', name]
  const { shape, manifest } = outer.contract.configs ?? {}
  const data: Record<string, Json> = {}
  let references: Reference[] = []

  for (const [key, given] of inspector.object(member, keys)?.members ?? []) {
    const field = shape?.get(key)
    if (!field) {
      const known = [...(shape?.keys() ?? [])]
      inspector.add(
        report.notASharedField({ config: name, key, known, isForManifests: manifest?.has(key) ?? false }, given.keyAt),
      )
    }
    if (!field || isUndefined(given.value)) continue
    const value =
      field.role === 'data'
        ? checkData(field, given, [...keys, key], { ...outer, inspector })?.value
        : inspector.json(given, [...keys, key])
    if (value === undefined) continue
    data[key] = value
    if (field.role === 'ref') references = references.concat(referencesIn(field, given, [...keys, key], inspector))
  }

  for (const problem of inspector.problems) {
    const isAboutAField = problem.code === 'invalid-field' || problem.code === 'missing-field'
    outer.inspector.add(isAboutAField ? { ...problem, code: 'invalid-shared-config' } : problem)
  }
  return { name, at: member.keyAt, data, references }
}

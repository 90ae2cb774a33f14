import * as report from '../../diagnostics/catalogue/check.ts'
import * as reportConfig from '../../diagnostics/catalogue/config.ts'
import type { Json } from '../../shared/json.ts'
import type { Field } from '../config.ts'
import type { Reference } from '../model.ts'
import type { Checking } from './checking.ts'
import { type Inspector, isText, type Keys, type Placed, placeInside, present } from './inspector.ts'
import type { Verdict } from './verdicts.ts'

type FieldOf<Role> = Extract<Field, { role: Role }>

function verdictOn(
  value: Json,
  { standardSchema, jsonSchema }: FieldOf<'data'>,
  { verdicts, validate }: Checking,
): Verdict {
  if (standardSchema) return verdicts.of(standardSchema, value)
  return jsonSchema === undefined ? { value } : validate(jsonSchema, value)
}

/** What the author wrote, and what the schema made of it. */
export function checkData(field: FieldOf<'data'>, placed: Placed, keys: Keys, checking: Checking) {
  const { inspector } = checking
  const written = inspector.json(placed, keys)
  if (written === undefined) return undefined
  const { value, issues } = verdictOn(written, field, checking)
  if (!issues) return { written, value }
  for (const { path, message } of issues) {
    inspector.add(report.failsSchema({ keys: [...keys, ...path], issue: message }, placeInside(placed, path)))
  }
  return undefined
}

/** What stands for a data field that was left out. Nothing if it may not be. */
export function fallbackOf(
  field: FieldOf<'data'>,
  kind: string,
  name: string,
  checking: Checking,
): { value?: Json } | undefined {
  const { inspector, verdicts } = checking
  if (field.default !== undefined) {
    const { value, issues = [] } = verdictOn(field.default, field, checking)
    for (const { path, message } of issues) {
      inspector.add(
        reportConfig.badKey({ path: ['kinds', kind, 'shape', name, 'default', ...path], complaint: message }),
      )
    }
    return { value }
  }
  const verdict = field.standardSchema && verdicts.of(field.standardSchema, undefined)
  return verdict && !verdict.issues ? verdict : field.optional ? {} : undefined
}

/** The ids in a `ref` field. In its `at`, a `*` is every item or key. */
export function referencesIn(field: FieldOf<'ref'>, placed: Placed, keys: Keys, inspector: Inspector): Reference[] {
  function follow(current: Placed, [step, ...rest]: readonly string[], here: Keys): Reference[] {
    const { value, valueAt } = current
    if (step === undefined) {
      const name = inspector.primitive(current, here, `the id of one of the ${field.kind}`, isText)
      return name === undefined ? [] : [{ kind: field.kind, name, at: valueAt }]
    }
    if (value.type === 'array' && step === '*')
      return value.items.flatMap((item, index) => follow(item, rest, [...here, index]))
    const item = value.type === 'array' ? value.items[Number(step)] : undefined
    if (item) return follow(item, rest, [...here, Number(step)])
    if (value.type !== 'object')
      return inspector.refuse(current, here, step === '*' ? 'a list or an object' : 'an object') ?? []

    return (step === '*' ? [...value.members.keys()] : [step]).flatMap((key) => {
      const member = present(value, key)
      if (!member && step !== '*') inspector.add(report.missingField({ keys: here, field: key }, valueAt))
      return member ? follow(member, rest, [...here, key]) : []
    })
  }

  if (field.many && placed.value.type !== 'array') return inspector.refuse(placed, keys, 'a list') ?? []
  return follow(placed, [...(field.many ? ['*'] : []), ...(field.at?.split('.') ?? [])], keys)
}

import { BARRED_FIELDS, LIFECYCLE, NAME, PLUGIN_KEYS, RESERVED_KEYS, VERSION } from '../../compiler/names.ts'
import { isRecord } from '../../shared/json.ts'
import { faultsOf } from '../../shared/schema-faults.ts'
import { flag, json, listOf, mapOf, mustBe, objectOf, oneOf, type Rule, text, when } from './rules.ts'

const { isRegExp } = process.getBuiltinModule('node:util').types

const EXPORTS = ['plugins', 'host', 'default', 'then']
const RESERVED_WORDS =
  `arguments await break case catch class const continue debugger delete do else enum eval export extends
  false finally for function if implements import in instanceof interface let new null package private protected public
  return static super switch this throw true try typeof undefined var void while with yield`.split(/\s+/)

export const side = oneOf('server', 'client')

export const isStandardSchema = (schema: unknown): boolean => '~standard' in Object(schema)

/** The helpers tag what they make with a `role`. */
export const roleOf = (value: unknown): string | undefined =>
  isRecord(value) && typeof value.role === 'string' ? value.role : undefined

function madeBy(
  helpers: Readonly<Record<string, Readonly<Record<string, Rule>>>>,
  required: Record<string, string[]> = {},
): Rule {
  const rules = new Map(
    Object.entries(helpers).map(([role, keys]) => [role, objectOf({ role: text, ...keys }, required[role])]),
  )
  const expected = `made by ${Object.keys(helpers).join('() or ')}()`
  return (value, path) => rules.get(roleOf(value) ?? '')?.(value, path) ?? mustBe(expected, value, path)
}

const schema: Rule = (value, path) => {
  if (isStandardSchema(value) || typeof value === 'boolean') return []
  if (!isRecord(value)) return mustBe('a Standard Schema or a JSON Schema', value, path)
  const notJson = json(value, path)
  if (notJson.length > 0) return notJson
  const hint = 'Correct the JSON Schema. No value can be checked against it as it is.'
  return faultsOf(value).map((fault) => ({ ...fault, path: [...path, ...fault.path], hint }))
}

const data = { schema, optional: flag, unique: flag, default: json }
const ref = { kind: text, many: flag, at: text, optional: flag }
const code = { optional: flag, eager: flag }
const trigger = { subject: text, only: side }

const fieldsOf = (field: Rule, taken: readonly string[]): Rule =>
  mapOf(field, (name) => (BARRED_FIELDS.includes(name) || taken.includes(name) ? 'is a reserved name' : undefined))

const kindFields = fieldsOf(madeBy({ data, ref, fn: code, code }, { ref: ['kind'] }), RESERVED_KEYS)
const wholeField = madeBy({ data: { schema, unique: flag }, fn: { eager: flag }, code: { eager: flag } })
const configFields = fieldsOf(madeBy({ data, ref }, { ref: ['kind'] }), ['plugins', 'extends'])

const kind = objectOf({
  shape: (value, path) => (roleOf(value) ? wholeField : kindFields)(value, path),
  names: when('a regular expression', isRegExp),
  flat: flag,
  collisions: oneOf('refuse', 'override', 'replace'),
  capabilities: mapOf(oneOf('required', 'advisory')),
  builtinOnly: flag,
  only: side,
  conformance: text,
  formerly: listOf(text),
})

function refuseKindName(name: string): string | undefined {
  if (!/^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(name) || RESERVED_WORDS.includes(name)) {
    return 'is not an identifier, so it could not be imported'
  }
  const isTaken = PLUGIN_KEYS.includes(name) || EXPORTS.includes(name) || BARRED_FIELDS.includes(name)
  return isTaken ? 'is a name that plugins or the registry already use' : undefined
}

export const CONTRACT_RULES: Readonly<Record<string, Rule>> = {
  apiVersion: when('an integer, or a version such as "1.2.0"', (value) =>
    typeof value === 'string' ? VERSION.test(value) : Number.isSafeInteger(value) && Number(value) >= 0,
  ),
  kinds: mapOf(kind, refuseKindName),
  name: text,
  builtins: listOf(text),
  hooks: mapOf(madeBy({ gate: trigger, event: trigger }), (name) =>
    NAME.test(name) ? undefined : 'is not a valid name',
  ),
  configs: objectOf({ shape: configFields, manifest: configFields }, ['shape']),
  api: madeBy({ code: {} }),
  requires: listOf(oneOf(...LIFECYCLE)),
  forbid: objectOf({ imports: listOf(text), globals: listOf(text) }),
}

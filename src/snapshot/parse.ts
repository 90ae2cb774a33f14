import valid from 'semver/functions/valid.js'
import { LIFECYCLE } from '../compiler/names.ts'
import { side } from '../project/config/contract-rules.ts'
import { flag, listOf, mapOf, objectOf, oneOf, type Rule, text, when } from '../project/config/rules.ts'
import { isRecord, parseJson } from '../shared/json.ts'
import { keyPath } from '../shared/text.ts'
import { FORMAT, type Snapshot } from './snapshot.ts'

const anything: Rule = () => []
const schema = when('a JSON Schema or null', (value) => value === null || typeof value === 'boolean' || isRecord(value))

const field = objectOf(
  {
    role: oneOf('data', 'ref', 'fn', 'code'),
    optional: flag,
    unique: flag,
    default: anything,
    schema,
    kind: text,
    many: flag,
    at: text,
    eager: flag,
  },
  ['role'],
)

const kind = objectOf({
  formerly: listOf(text),
  names: text,
  flat: flag,
  collisions: oneOf('override', 'replace'),
  capabilities: mapOf(oneOf('required', 'advisory')),
  builtinOnly: flag,
  only: side,
  fields: mapOf(field),
  whole: field,
})

const snapshotRule = objectOf(
  {
    format: oneOf(FORMAT),
    name: text,
    apiVersion: when('a version', (value) => typeof value === 'string' && valid(value, { loose: true }) !== null),
    kinds: mapOf(kind),
    hooks: mapOf(objectOf({ role: oneOf('gate', 'event'), subject: text, only: side }, ['role'])),
    configs: objectOf({ shape: mapOf(field), manifest: mapOf(field) }),
    api: oneOf(true),
    requires: listOf(oneOf(...LIFECYCLE)),
    forbid: objectOf({ imports: listOf(text), globals: listOf(text) }),
  },
  ['format', 'apiVersion', 'kinds'],
)

export type Parsed =
  | { readonly type: 'snapshot'; readonly snapshot: Snapshot }
  | { readonly type: 'newer'; readonly format: number }
  /** `reason` is a clause, with no full stop. */
  | { readonly type: 'corrupt'; readonly reason: string; readonly offset: number }

const corrupt = (reason: string, offset = 0): Parsed => ({ type: 'corrupt', reason, offset })

export function parseSnapshot(source: string): Parsed {
  const marker = source.search(/^<{7} /m)
  if (marker >= 0) return corrupt('it has the markers of a merge conflict', marker)
  const { value, error, offset } = parseJson(source)
  if (error) return corrupt('it is not JSON', offset)
  if (!isRecord(value)) return corrupt('it is not an object')
  if (typeof value.format === 'number' && value.format > FORMAT) return { type: 'newer', format: value.format }
  const [fault] = snapshotRule(value, [])
  return fault
    ? corrupt(`${keyPath(fault.path)} ${fault.complaint}`)
    : { type: 'snapshot', snapshot: value as unknown as Snapshot }
}

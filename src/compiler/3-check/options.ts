import * as report from '../../diagnostics/catalogue/check.ts'
import type { Member } from '../../reader/seen.ts'
import { isRecord, type JsonObject } from '../../shared/json.ts'
import { looksLikeJsonSchema } from '../2-read/index.ts'
import type { OptionsSpec } from '../model.ts'
import { Inspector, present } from './inspector.ts'

function schemaOf(member: Member, inspector: Inspector): OptionsSpec['schema'] {
  const { value } = member
  const keys = ['options', 'schema']
  if (value.type === 'primitive' && typeof value.value === 'boolean') return { type: 'json', schema: value.value }
  if (value.type === 'primitive' || value.type === 'array' || value.type === 'exotic') {
    return inspector.refuse(member, keys, 'a JSON Schema or a Standard Schema')
  }
  if (!looksLikeJsonSchema(value)) return { type: 'code' }

  const trial = new Inspector()
  const schema = trial.json(member, keys)
  if (isRecord(schema)) return { type: 'json', schema }
  for (const problem of trial.problems) if (problem.code !== 'unreadable') inspector.add(problem)
  return { type: 'code' }
}

export function checkOptions(member: Member, inspector: Inspector): OptionsSpec | undefined {
  const options = inspector.object(member, ['options'])
  if (!options) return undefined
  for (const [key, { keyAt }] of options.members) {
    if (key !== 'defaults' && key !== 'schema') inspector.add(report.unknownOptionsKey({ key }, keyAt))
  }
  const defaults = present(options, 'defaults')
  const schema = present(options, 'schema')
  const keys = ['options', 'defaults']
  const given = defaults && inspector.object(defaults, keys)
  return {
    at: member.keyAt,
    defaults: ((given && inspector.json(defaults, keys)) ?? {}) as JsonObject,
    defaultsAt: Array.from(given?.members ?? [], ([name, { valueAt }]) => ({ name, at: valueAt })),
    schema: schema && schemaOf(schema, inspector),
  }
}

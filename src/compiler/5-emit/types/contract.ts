import type { Presence } from '../../../contract/fields.ts'
import type { Json } from '../../../shared/json.ts'
import { rule, type Verdict } from '../../3-check/verdicts.ts'
import type { Contract, Field, Fields, Kind } from '../../config.ts'
import { jsonSchemaOf } from '../../json-schema-of.ts'
import { block, literal, member } from './text.ts'

/** The type that `defineContract` would have given, as far as it can be told without the type arguments. */
export function contractType({ kinds, events, configs, requires }: Contract): string {
  const members = [member('kinds', block([...kinds].map(([name, kind]) => member(name, kindType(kind)))))]
  if (events.size > 0) {
    const hooks = [...events].map(([name, { role }]) => member(name, `EventDefinition<any, ${literal(role)}>`))
    members.push(member('hooks', block(hooks)))
  }
  if (configs) {
    const parts = [member('shape', fieldsType(configs.shape)), member('manifest', fieldsType(configs.manifest))]
    members.push(member('configs', block(parts)))
  }
  if (requires.length > 0) members.push(member('requires', literal(requires)))
  return block(members)
}

function kindType({ shape, capabilities }: Kind): string {
  const members: string[] = []
  if (shape.type === 'whole') members.push(member('shape', fieldType(shape.field)))
  if (shape.type === 'fields') members.push(member('shape', fieldsType(shape.fields)))
  if (capabilities.size > 0) members.push(member('capabilities', literal(Object.fromEntries(capabilities))))
  return block(members)
}

const fieldsType = (fields: Fields): string => block([...fields].map(([name, field]) => member(name, fieldType(field))))

function fieldType(field: Field): string {
  if (field.role === 'ref') {
    const { kind, optional, many, at } = field
    return `RefField<${literal(kind)}, ${literal({ optional, many, ...(at && { at }) })}>`
  }
  const presence = literal(presenceOf(field))
  if (field.role !== 'data') {
    return `CodeField<${field.role === 'fn' ? '(...args: any[]) => any' : 'any'}, ${presence}, ${field.eager}>`
  }
  const [input, output] = (['input', 'output'] as const).map((end) => {
    const schema = jsonSchemaOf(field, end) ?? true
    return schema === true ? undefined : `FromJsonSchema<${literal(schema as Json)}>`
  })
  return `DataField<${input ?? 'unknown'}, ${output ?? 'Json'}, ${presence}>`
}

function presenceOf(field: Field): Presence {
  if (field.role === 'data' && field.default !== undefined) return 'defaulted'
  const ruling = field.role === 'data' && field.standardSchema && rule(field.standardSchema, '')
  const ifAbsent: Verdict | undefined = typeof ruling === 'string' ? JSON.parse(ruling) : undefined
  if (ifAbsent && !ifAbsent.issues) return ifAbsent.value === undefined ? 'optional' : 'defaulted'
  return field.optional ? 'optional' : 'required'
}

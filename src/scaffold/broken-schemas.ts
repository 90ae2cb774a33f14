import type { Contract, Field } from '../compiler/config.ts'
import type { JsonSchema } from '../contract/json-schema.ts'
import { brokenSchema } from '../diagnostics/catalogue/scaffold.ts'
import type { Problem } from '../diagnostics/problem.ts'
import { faultsOf } from '../shared/schema-faults.ts'
import { normalFormOf } from '../shared/schema-normal-form.ts'
import { reasonOf } from '../shared/schema-validator.ts'

/** Why no sample can be made from a schema. Unlike the config's rules, this follows references by `$id` too. */
export function whyUnusable(schema: JsonSchema): string | undefined {
  try {
    const [fault] = faultsOf(normalFormOf(schema).schema)
    return fault && `a ${fault.path.at(-1)} ${fault.complaint}`
  } catch (error) {
    return reasonOf(error)
  }
}

function problemOf(field: Field, path: readonly string[]): Problem[] {
  const reason = field.role === 'data' && field.jsonSchema !== undefined && whyUnusable(field.jsonSchema)
  return reason ? [{ ...brokenSchema({ path, reason }), configKey: path }] : []
}

export const brokenSchemasIn = ({ kinds }: Contract): Problem[] =>
  [...kinds.values()].flatMap(({ name, shape }) => {
    const path = ['kinds', name, 'shape']
    if (shape.type === 'open') return []
    if (shape.type === 'whole') return problemOf(shape.field, path)
    return [...shape.fields].flatMap(([key, field]) => problemOf(field, [...path, key]))
  })

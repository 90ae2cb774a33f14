import type { Contract, Field } from '../compiler/config.ts'
import { jsonSchemaOf } from '../compiler/json-schema-of.ts'
import { keyPath } from '../shared/text.ts'

function* placedFields({ kinds, configs }: Contract): Generator<[path: string, field: Field]> {
  for (const { name, shape } of kinds.values()) {
    if (shape.type === 'whole') yield [keyPath(['kinds', name, 'shape']), shape.field]
    if (shape.type !== 'fields') continue
    for (const [key, field] of shape.fields) yield [keyPath(['kinds', name, 'shape', key]), field]
  }
  for (const [part, fields] of Object.entries(configs ?? {})) {
    for (const [key, field] of fields) yield [keyPath(['configs', part, key]), field]
  }
}

/** The parts of this contract that could change with no trace in its snapshot. Each is a phrase. */
export function uncomparedIn(contract: Contract): string[] {
  const fields = [...placedFields(contract)]
  const standard = fields.flatMap(([path, field]) =>
    field.role === 'data' && field.standardSchema ? { path, isOpaque: !jsonSchemaOf(field, 'input') } : [],
  )
  const mayHaveTypes = contract.hasApi || contract.events.size > 0 || fields.some(([, { role }]) => role !== 'ref')
  return [
    ...standard.map(({ path, isOpaque }) => isOpaque && `the schema of ${path}, which offers no JSON Schema`),
    standard.some(({ isOpaque }) => !isOpaque) &&
      "what a Standard Schema's JSON Schema leaves out, such as a refinement",
    mayHaveTypes && "TypeScript types, such as a function's parameters or a hook's input",
    contract.builtins.length > 0 && 'the ids of built-ins',
    [...contract.kinds.values()].some(({ conformance }) => conformance) && 'conformance checks',
  ].filter((phrase) => phrase !== false)
}

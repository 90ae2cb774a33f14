import type { Demand } from '../../reader/seen.ts'
import type { Contract, Field, Kind } from '../config.ts'
import { LIFECYCLE } from '../names.ts'

const object = (keys: Iterable<readonly [string, Demand]>, rest: Demand = 'nothing'): Demand => ({
  keys: new Map(keys),
  rest,
})

const RESERVED: [string, Demand][] = [
  ['overrides', 'all'],
  ['capabilities', 'all'],
]

const demandOfField = ({ role }: Field): Demand => (role === 'code' ? 'nothing' : role === 'fn' ? 'type' : 'all')

function demandOfExtension({ shape, collisions, capabilities }: Kind): Demand {
  const reserved = [...RESERVED, ['then', 'nothing'] as const]
  if (shape.type === 'open') return object(reserved, 'all')
  if (shape.type === 'fields') {
    return object([...reserved, ...Array.from(shape.fields, ([name, field]) => [name, demandOfField(field)] as const)])
  }
  if (shape.field.role === 'data') return 'all'
  const canUseReserved = collisions !== 'refuse' || capabilities.size > 0
  return shape.field.role === 'code' && !canUseReserved ? 'nothing' : object(RESERVED)
}

/** Enough to tell a Standard Schema, whose insides are of no use, from a JSON Schema. */
export const GLANCE_AT_SCHEMA = object([['~standard', 'nothing']])

/** All that the checks look at, and no more: a `code()` field is never worked out. */
export function demandOfPlugin(contract: Contract, optionsSchema: Demand): Demand {
  const hook = object([
    ['on', 'all'],
    ['match', 'all'],
    ['run', 'type'],
  ])
  const options = object([
    ['defaults', 'all'],
    ['schema', optionsSchema],
  ])
  return object([
    ['meta', 'all'],
    ['hooks', { rest: hook }],
    ['configs', 'all'],
    ['options', options],
    ['then', 'nothing'],
    ...LIFECYCLE.map((member) => [member, 'type'] as const),
    ...Array.from(contract.kinds, ([name, kind]) => [name, { rest: demandOfExtension(kind) }] as const),
  ])
}

import type { Reader, Reading, ReadRequest, Seen } from '../../reader/seen.ts'
import type { Contract } from '../config.ts'
import { demandOfPlugin, GLANCE_AT_SCHEMA } from './demand.ts'

export type ReadPlugin = (
  file: string,
  foreignWrites: ReadRequest['foreignWrites'],
  claimed: ReadRequest['claimed'],
) => Reading

const memberOf = (seen: Seen | undefined, key: string): Seen | undefined =>
  seen?.type === 'object' ? seen.members.get(key)?.value : undefined

/** Whether an options schema is plain data, as far as can be seen. */
export const looksLikeJsonSchema = (schema: Seen | undefined): boolean =>
  schema?.type === 'object' && !schema.isInstance && !schema.more && !schema.members.has('~standard')

export function pluginReader(reader: Reader, contract: Contract): ReadPlugin {
  const usual = demandOfPlugin(contract, GLANCE_AT_SCHEMA)
  const withJsonSchema = demandOfPlugin(contract, 'all')
  return (file, foreignWrites, claimed) => {
    const reading = reader.read({ file, demand: usual, callExport: true, foreignWrites, claimed })
    const schema = reading.type === 'read' ? memberOf(memberOf(reading.value, 'options'), 'schema') : undefined
    return looksLikeJsonSchema(schema)
      ? reader.read({ file, demand: withJsonSchema, callExport: true, foreignWrites, claimed })
      : reading
  }
}

import { allFieldsOf, type Config } from './config.ts'

/** Whether the config can ask for any plugin to be cut. */
export function mayCut({ split, contract, side }: Config): boolean {
  const hasOnly = [...contract.kinds.values(), ...contract.events.values()].some(
    ({ only }) => only && side && only !== side,
  )
  return split !== 'plugin' || hasOnly || allFieldsOf(contract).some((field) => 'eager' in field && field.eager)
}

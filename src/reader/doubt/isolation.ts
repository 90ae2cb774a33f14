import { Obj, slotOf } from '../heap/object.ts'
import { UNSET } from '../heap/scope.ts'
import { isPrimitive, type Value } from '../heap/value.ts'
import { noted } from '../noted.ts'
import { findVariable } from '../operations/variables.ts'
import { usesOf } from './uses.ts'

/** Whether a call can see nothing that changes, and change nothing outside itself. When it runs then makes no difference. */
export function isIsolated(fn: Obj, args: readonly Value[]): boolean {
  const { node, scope } = slotOf(fn, 'closure')!
  const { variables, context, isOpaque } = noted(usesOf, node)
  // `map` adds the index and the list, which an arrow function can only see through its parameters.
  const seen =
    'params' in node && node.params.every(({ type }) => type !== 'RestElement')
      ? args.slice(0, node.params.length)
      : args
  if (isOpaque || context.length > 0 || !seen.every(isPrimitive)) return false
  return variables.every(({ name, type }) => {
    const found = findVariable(scope, name)
    if (!found || found instanceof Obj) return !found && type !== 'written' && name !== 'require'
    return found.kind === 'constant' && found.value !== UNSET && isPrimitive(found.value)
  })
}

import { nameOf, type Path } from '../../syntax/tree.ts'
import type { Use } from '../../syntax/uses.ts'
import type { Outline } from '../outline.ts'

/** The keys that lead to something from the global object. One that has to be worked out is `undefined`. */
type Keys = Use['keys']

const GLOBAL_OBJECTS = new Set(['globalThis', 'global', 'window', 'self'])
const WRITES_TO_ARGUMENT = /^(?:Object\.(?:assign|definePropert(?:y|ies))|Reflect\.(?:set|defineProperty))$/

export const MAY_SET_GLOBAL = /\b(?:globalThis|global|window|self|process|prototype)\b/

/** For each global that a module sets at its top level, a word that code which reads it must have. It is empty if any may. */
export function globalsSetBy({ items, bindings }: Outline): Set<string> {
  const words = new Set<string>()
  const followed = new Set<string>()

  function follow(start: Keys, { type, keys, path }: Use): void {
    if (isInFunction(path)) return
    const reached = [...start, ...keys]
    const target =
      type === 'written' && keys.length > 0 ? reached : isFilled(path) ? [...reached, undefined] : undefined
    const word = target && wordFor(target)
    if (word !== undefined) words.add(word)

    const holder = path.field === 'init' ? path.parent?.node : undefined
    const alias = holder?.type === 'VariableDeclarator' && holder.id.type === 'Identifier' && holder.id.name
    if (!alias || followed.has(alias)) return
    followed.add(alias)
    for (const use of bindings.get(alias)?.uses ?? []) follow(reached, use)
  }

  for (const { name, use } of items.flatMap(({ mentions }) => mentions)) {
    const binding = bindings.get(name)
    const { from, name: imported = '' } = binding?.imported ?? {}
    if (!binding) follow([name], use)
    else if (/^(?:node:)?process$/.test(from?.source.value ?? ''))
      follow(['default', '*'].includes(imported) ? ['process'] : ['process', imported], use)
  }
  return words
}

function wordFor(keys: Keys): string | undefined {
  const isFromObject = GLOBAL_OBJECTS.has(keys[0]!)
  const [first, second, third] = isFromObject ? keys.slice(1) : keys
  if (first === 'process') return second === 'env' ? (third ?? 'env') : undefined
  if (second === 'prototype') return third ?? ''
  return isFromObject ? (first ?? '') : undefined
}

/** Whether it is the first argument of a function such as `Object.assign`. */
function isFilled({ node, parent }: Path): boolean {
  const call = parent?.node
  if (call?.type !== 'CallExpression' || call.arguments[0] !== node) return false
  const { callee } = call
  if (callee.type !== 'MemberExpression' || callee.object.type !== 'Identifier') return false
  return WRITES_TO_ARGUMENT.test(`${callee.object.name}.${nameOf(callee.property, callee.computed)}`)
}

const isInFunction = ({ node, parent }: Path): boolean => 'params' in node || (!!parent && isInFunction(parent))

import type { Paint } from '../../diagnostics/paint.ts'
import { sourceOf } from '../../reader/snapshot/exotic.ts'
import type { Seen } from '../../reader/seen.ts'
import { keyPath, printable } from '../../shared/text.ts'
import { type PlaceOf, reasonOf } from './json.ts'

/** An array of primitives up to this long stays on its key's line. */
const SHORT = 80

type Child = readonly [label: string, value: Seen]

function childrenOf(seen: Seen): Child[] {
  if (seen.type === 'array') {
    const isShort = seen.items.every(({ value }) => value.type === 'primitive') && sourceOf(seen)!.length <= SHORT
    return isShort ? [] : seen.items.map(({ value }, index) => [`${index}`, value])
  }
  if (seen.type !== 'object') return []
  const members = Array.from(seen.members, ([key, { value }]): Child => [keyPath([key]), value])
  return seen.more ? [...members, ['(other keys)', seen.more]] : members
}

/** One value a line, indented under its parent. Under an unknown one is the way that it came. */
export function toTree(root: Seen, placeOf: PlaceOf, paint: Paint): string {
  const lines: string[] = []
  const at = (place: Parameters<PlaceOf>[0]): string => paint('dim', printable(placeOf(place)))

  function leaf(seen: Seen): string {
    switch (seen.type) {
      case 'code':
        return `${paint('cyan', seen.form)} ${at(seen.at)}`
      case 'unknown':
        return `${paint('yellow', `unknown: ${printable(reasonOf(seen))}`)} ${at(seen.at)}`
      case 'cycle':
        return paint('dim', 'the object that it is inside')
      case 'object':
        return '{}'
      default:
        return printable(sourceOf(seen) ?? (seen.type === 'exotic' ? seen.name : ''))
    }
  }

  function add(seen: Seen, label: string | undefined, indent: string): void {
    const children = childrenOf(seen)
    const head = label === undefined ? [] : [`${indent}${printable(label)}:`]
    const inner = label === undefined ? indent : `${indent}  `
    if (children.length === 0) head.push(leaf(seen))
    if (head.length > 0) lines.push(head.join(' '))
    for (const [key, child] of children) add(child, key, inner)
    for (const step of seen.type === 'unknown' ? seen.chain : []) {
      lines.push(`${inner}${paint('dim', `↳ ${printable(step.message)}`)} ${at(step.at)}`)
    }
  }

  add(root, undefined, '')
  return lines.join('\n')
}

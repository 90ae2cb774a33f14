import type { Node } from 'oxc-parser'
import type { Span } from '../../shared/files.ts'
import { parse } from '../../syntax/parse.ts'
import { nameOf, type Path, stringOf, walk } from '../../syntax/tree.ts'

/** The keys and indexes that lead to a node from the outermost literal around it. */
function keysTo(path: Path): string[] {
  const keys: string[] = []
  for (let step: Path | undefined = path; step; step = step.parent) {
    const { node, parent } = step
    if (node.type === 'Property') keys.unshift(nameOf(node.key, node.computed) ?? '')
    if (parent?.node.type === 'ArrayExpression') keys.unshift(String((parent.node.elements as Node[]).indexOf(node)))
  }
  return keys
}

/**
 * A config is run, so its values have no places. This finds where a key is written, or failing that the nearest key
 * around it, or the start of the file. A string in `path` also matches a list item with that text.
 */
export function placeOfKey(file: string, text: string, path: readonly (string | number)[]): Span {
  let best = { depth: 0, start: 0, end: 0 }
  const parsed = parse(file, text)
  if (!parsed.problem) {
    walk(parsed.program, true, (step) => {
      const { node, parent } = step
      if (node.type !== 'Property' && parent?.node.type !== 'ArrayExpression') return true
      const keys = keysTo(step)
      const matches = (key: string, index: number): boolean =>
        key === String(path[index]) ||
        (index === keys.length - 1 && index < path.length && stringOf(node) === path[index])
      const { start, end } = node.type === 'Property' ? node.key : node
      if (keys.length > best.depth && keys.every(matches)) best = { depth: keys.length, start, end }
      return true
    })
  }
  return { file, start: best.start, end: best.end }
}

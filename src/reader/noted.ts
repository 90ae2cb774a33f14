const NOTE = Symbol('note')

/**
 * Remembers `work(node)` on the node itself, so each node is only ever given to one `work`. A WeakMap would keep the
 * tree of each finished plugin alive through the next collection.
 */
export function noted<Subject extends object, Note>(
  work: (node: Subject) => Note,
  node: Subject & { [NOTE]?: Note },
): Note {
  return (node[NOTE] ??= work(node))
}

import { heldByKeptCode, heldBySharedModule } from '../../diagnostics/catalogue/cut.ts'
import type { Seen } from '../../reader/seen.ts'
import type { Span } from '../../shared/files.ts'
import { fromRoot } from '../../shared/paths.ts'
import { keyPath } from '../../shared/text.ts'
import type { Kept } from '../../slicer/index.ts'
import type { KeyPath } from '../../slicer/layout.ts'
import { contains } from '../../slicer/obstacle.ts'
import { allReferences } from '../../syntax/scopes.ts'
import { parseWhole } from '../../syntax/parse.ts'
import { filesReached } from './graph.ts'
import { keysOf, memberAt } from './parts.ts'
import type { CutRequest, Refusal } from './request.ts'

/**
 * The slicer takes out the other side's keys, and what only they use. But a part may be written elsewhere: inside a
 * constant that this side needs too, or in a module that it imports. So this asks the reader where each was written.
 */
export function findLeak(
  request: CutRequest,
  kept: Kept,
  ours: readonly KeyPath[],
  theirs: readonly KeyPath[],
): Refusal | undefined {
  const { candidate, config, reader, claimed, reading } = request
  const demand = { rest: { rest: { rest: 'type' } } } as const
  const closer = reader.read({ file: candidate.file, demand, callExport: true, claimed })
  // The first reading has the inherited members that a shape names, and this one has the fields that are only code.
  const views = closer.type === 'read' ? [reading.value, closer.value] : [reading.value]
  const placesAt = (path: KeyPath) => views.flatMap((plugin) => placesOf(plugin, path))

  const imported = filesReached(request, (found, importer) => importer !== candidate.file || kept.has(found))
  const isShipped = (span: Span) => (span.file === candidate.file ? kept.has(span) : imported.has(span.file))
  const shared = new Set([...ours.flatMap(placesAt), ...kept.functions].map(idOf))
  const helpers = new Map<string, boolean>()
  const isInHelper = (span: Span): boolean => {
    if (!helpers.has(idOf(span))) helpers.set(idOf(span), isInsideFunction(span, request))
    return helpers.get(idOf(span))!
  }

  for (const path of theirs.flatMap((omitted) => partsUnder(omitted, request))) {
    const places = placesAt(path)
    // What a helper adds to a part that is written elsewhere belongs to the helper.
    const isWrittenElsewhere = !places.every(isShipped)
    const leak = places.find(
      (span) => isShipped(span) && !shared.has(idOf(span)) && !(isWrittenElsewhere && isInHelper(span)),
    )
    if (!leak) continue
    if (leak.file === candidate.file) return { ...heldByKeptCode(keyPath(path)), at: leak }
    const hindrance = heldBySharedModule(keyPath(path), fromRoot(config.root, leak.file))
    return { ...hindrance, at: imported.get(leak.file)!, notes: [{ message: 'written here', at: leak }] }
  }
  return undefined
}

const idOf = ({ file, start, end }: Span): string => `${start}-${end}:${file}`

function partsUnder(path: KeyPath, { config, reading }: CutRequest): KeyPath[] {
  const isTable = path.length === 1 && (path[0] === 'hooks' || config.contract.kinds.has(path[0]!))
  return isTable ? keysOf(memberAt(reading.value, path)?.value).map((name) => [...path, name]) : [path]
}

/** Where a part's own object and its functions were written. Data that it merely refers to may be shared. */
function placesOf(plugin: Seen, path: KeyPath): Span[] {
  const part = memberAt(plugin, path)
  if (part?.value.type === 'code') return [part.value.at]
  if (part?.value.type !== 'object') return part && part.value.type !== 'unexamined' ? [part.valueAt] : []
  const members = [...part.value.members.values()]
  return [part.value.at, ...members.flatMap(({ value }) => (value.type === 'code' ? value.at : []))]
}

function isInsideFunction(span: Span, { files }: CutRequest): boolean {
  const content = files.read(span.file)
  const parsed = content.type === 'text' ? parseWhole(span.file, content.text) : undefined
  const statement = parsed && !parsed.problem ? parsed.program.body.find((node) => contains(node, span)) : undefined
  let isInside = false
  if (statement) {
    allReferences(statement, ({ node }, { isDeferred }) => {
      isInside ||= isDeferred && contains(node, span)
    })
  }
  return isInside
}

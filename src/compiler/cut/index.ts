import { cannotSplit, HINDRANCES, LEFT_WHOLE } from '../../diagnostics/catalogue/cut.ts'
import { installedFolderOf } from '../../shared/paths.ts'
import { type Slices, sliceModule } from '../../slicer/index.ts'
import type { KeyPath } from '../../slicer/layout.ts'
import { Obstacle } from '../../slicer/obstacle.ts'
import type { Cut, Outcome } from '../model.ts'
import { filesReached, importsIn } from './graph.ts'
import { findLeak } from './leaks.ts'
import { NOTHING_ON_THIS_SIDE } from './nothing.ts'
import { eagerPartsOf, groupsOf, memberAt, omittedPartsOf, type PartGroup } from './parts.ts'
import type { CutRequest, Refusal } from './request.ts'

interface Wish {
  readonly groups: readonly PartGroup[]
  readonly eager: readonly KeyPath[]
  readonly omitted: readonly KeyPath[]
}

/** Cuts one plugin's module as `split`, `only` and its eager fields ask. */
export function cutPlugin(request: CutRequest): Outcome<Cut | undefined> {
  const { module, config } = request
  const wish = { groups: groupsOf(request), eager: eagerPartsOf(request), omitted: omittedPartsOf(request) }
  const isRequired = wish.omitted.length > 0
  const isOptional = !isRequired && wish.eager.length === 0
  const give = (value: Cut | undefined): Outcome<Cut | undefined> => ({ value, problems: [] })
  if (isOptional && wish.groups.length < 2) {
    return give(config.split === 'plugin' ? undefined : { type: 'whole', reason: LEFT_WHOLE.onePart })
  }
  if (isOptional && module.isFactory)
    return give({ type: 'whole', reason: LEFT_WHOLE.factory, at: request.reading.exportAt })

  const result = attempt(request, wish)
  if ('reason' in result) {
    if (!isRequired) return give({ type: 'whole', reason: result.reason, at: result.at })
    if (wish.groups.length === 0) return give(NOTHING_ON_THIS_SIDE)
    const problem = cannotSplit({ ...result, plugin: module.meta!.name, side: config.side! }, result.at, result.notes)
    return { value: undefined, problems: [problem] }
  }
  const { slices, facade, original, entries, eager } = result
  if (isOptional && slices.length === 1) return give({ type: 'whole', reason: LEFT_WHOLE.oneSlice })
  const parts = wish.groups.flatMap(({ labels }, index) => labels.map((label) => [label, entries[index]!]))
  return give({
    type: 'sliced',
    slices,
    facade,
    original,
    parts: Object.fromEntries(eager ? [...parts, ['eager', eager]] : parts),
  })
}

function attempt(request: CutRequest, wish: Wish): Slices | Refusal {
  const { candidate, module, reading, config, files, memo } = request
  const { file } = candidate
  const content = files.read(file)
  const at = reading.exportAt
  if (installedFolderOf(config.root, file)) return { ...HINDRANCES.installed, at }
  if (module.exportForm !== 'default' || content.type !== 'text') return { ...HINDRANCES.commonjs, at }

  const result = sliceModule({
    ...wish,
    file,
    text: content.text,
    methods: module.staysOnServer ? [] : module.lifecycle,
    isFactory: module.isFactory,
    writes: reading.sharedWrites,
    keyAt(path) {
      const written = memberAt(reading.value, path)?.keyAt
      return written && (written.file === file ? written : 'elsewhere')
    },
    project: { root: config.root, files, outlines: memo.outlines, importsOf: (other) => importsIn(other, request) },
  })
  if (result instanceof Obstacle) {
    if (result.type === 'not-literal' && module.origin !== file) return { ...HINDRANCES.reexport, at }
    return { ...HINDRANCES[result.type], at: { file, ...result.at } }
  }

  // The other module would get the facade, which needs every slice, while the first slice is still waiting for it.
  const cycle = filesReached(request, ({ isDynamic }) => !isDynamic).get(file)
  if (cycle) return { ...HINDRANCES['import-cycle'], at: cycle }
  const ours = wish.groups.flatMap(({ parts }) => parts)
  return (wish.omitted.length > 0 && findLeak(request, result.kept(), ours, wish.omitted)) || result
}

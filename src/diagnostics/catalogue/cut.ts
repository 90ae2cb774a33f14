import type { Side } from '../../contract/events.ts'
import { defineProblem } from '../problem.ts'

export const cannotSplit = defineProblem<{ plugin: string; side: Side; reason: string; fix?: string }>('cannot-split', {
  message: ({ plugin, side, reason }) => `Plugin "${plugin}" can't be cut down to its ${side} side: ${reason}.`,
  hint: ({ fix }) => fix ?? 'Make a plugin for each side, and mark each with `meta.only`.',
})

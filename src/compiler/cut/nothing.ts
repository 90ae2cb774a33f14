import type { Cut } from '../model.ts'

/** For a module that has nothing for this side. An app that imports it anyway finds no export. */
export const NOTHING_ON_THIS_SIDE: Extract<Cut, { type: 'sliced' }> = {
  type: 'sliced',
  slices: [],
  parts: {},
  facade: { code: 'export {}\n', copies: [] },
  original: { name: 'empty', text: '' },
}

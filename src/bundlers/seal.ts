import { compiledWhole } from '../diagnostics/catalogue/bundlers.ts'
import type { Problem } from '../diagnostics/problem.ts'
import { fromRoot } from '../shared/paths.ts'
import { sliceSpecifier } from '../shared/slice-id.ts'
import { SLICE_QUERY, splitQuery } from './ids.ts'
import type { Loaded, Supply } from './supply.ts'

// Another plugin or loader may read a file from the disk in place of what we gave, server's code and all. So what we
// give has a seal, which must still be there once the module is compiled.

const SEAL = 'registry_seal'

/** Nothing for any other query, which asks for something that is made from the module, such as a worker or a URL. */
function sealedAt(supply: Supply, id: string): { file: string; isSlice: boolean } | undefined {
  const [path, query] = splitQuery(id)
  const file = supply.replacedAt(path)
  const isSlice = SLICE_QUERY.test(query)
  return file && supply.sealed.has(file) && (isSlice || !query) ? { file, isSlice } : undefined
}

/** A minifier keeps only exports and imports for certain. The app sees the file's exports, so it imports an empty slice. */
export function withSeal(supply: Supply, id: string, loaded: Loaded | undefined): Loaded | undefined {
  const sealed = loaded && sealedAt(supply, id)
  if (!sealed) return loaded
  const seal = sealed.isSlice
    ? `export const ${SEAL} = 0`
    : `// @ts-ignore\nimport ${JSON.stringify(sliceSpecifier(sealed.file, SEAL))}`
  return { ...loaded, code: `${loaded.code}${seal}\n` }
}

/** For a module's text as it goes into the bundle. One that failed to compile has none. */
export const hasLostSeal = (code: string | null | undefined): boolean => code?.includes(SEAL) === false

/** The error for the first sealed module that is not as we gave it. */
export function leakAmong(
  supply: Supply,
  ids: Iterable<string>,
  isForeign: (id: string) => boolean,
): Problem | undefined {
  for (const id of ids) {
    const sealed = sealedAt(supply, id)
    if (sealed && isForeign(id)) return compiledWhole({ file: fromRoot(supply.build.root, sealed.file) })
  }
  return undefined
}

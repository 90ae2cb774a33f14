import { compiledWhole } from '../diagnostics/catalogue/bundlers.ts'
import type { Problem } from '../diagnostics/problem.ts'
import { crc32 } from '../project/probes.ts'
import { fromRoot } from '../shared/paths.ts'
import { SLICE_QUERY, splitQuery } from './ids.ts'
import type { Supply } from './supply.ts'

// Another plugin or loader may read a file from the disk in place of what we gave, server's code and all. So what we
// give has a seal, which must still be there once the module is compiled.

/** Each file has its own, or two `export *` would conflict. */
const sealOf = (root: string, file: string): string => `$cut${crc32(fromRoot(root, file))}`

/** As an export, since a minifier may drop anything else. */
export const withSeal = (code: string, root: string, file: string): string =>
  `${code}export const ${sealOf(root, file)} = 0\n`

/** `codeOf` gives a module's text as it goes into the bundle, if it has any. */
export function brokenSeal(
  supply: Supply,
  ids: Iterable<string>,
  codeOf: (id: string) => string | null | undefined,
): Problem | undefined {
  const { root } = supply.build
  for (const id of ids) {
    const [path, query] = splitQuery(id)
    const file = supply.replacedAt(path)
    // Any other query asks for something that is made from the module, such as a worker or a URL.
    if (!file || !supply.sealed.has(file) || (query && !SLICE_QUERY.test(query))) continue
    if (codeOf(id)?.includes(sealOf(root, file)) === false) return compiledWhole({ file: fromRoot(root, file) })
  }
  return undefined
}

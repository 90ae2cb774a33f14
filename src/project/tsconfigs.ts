import { resolve } from 'pathe'
import { folderOf, inFolder, upwardsFrom } from '../shared/paths.ts'
import { statOf, textOf } from './probes.ts'

/** Neither the resolver nor esbuild tells which it read: the nearest, and whatever JSON that names, as `extends` and `references` do. */
export function tsconfigsFor(folders: ReadonlySet<string>): Set<string> {
  const configsIn = (folder: string): string[] =>
    ['tsconfig.json', 'jsconfig.json'].map((name) => inFolder(folder, name)).filter(statOf)
  const found = new Set([...new Set([...folders].flatMap((folder) => [...upwardsFrom(folder)]))].flatMap(configsIn))
  for (const file of found) {
    const content = textOf(file)
    for (const [, path = ''] of content.type === 'text' ? content.text.matchAll(/"(\.{1,2}\/[^"*]+)"/g) : []) {
      const named = resolve(folderOf(file), path.endsWith('.json') ? path : `${path}.json`)
      if (statOf(named)) found.add(named)
    }
  }
  return found
}

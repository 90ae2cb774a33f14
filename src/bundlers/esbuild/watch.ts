import { rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import type { OnLoadResult, PluginBuild } from 'esbuild'
import { join } from 'pathe'
import { isScript } from '../../shared/paths.ts'
import { NAME } from '../ids.ts'
import type { Supplier, Supply } from '../supply.ts'

/** esbuild notices a missing path appear only as what it was told to expect: a file or a folder. */
const isFile = (path: string): boolean => isScript(path) || path.endsWith('.json')

/** Gives the function that says what to watch. Only a module can name that, and one in each build is enough. */
export function watcherFor(build: PluginBuild, supplier: Supplier, current: () => Supply): () => OnLoadResult {
  const trigger = join(tmpdir(), `${NAME}-${crypto.randomUUID()}`)
  let hasNamed = false

  function reset(): void {
    hasNamed = false
    rmSync(trigger, { force: true })
  }
  build.onStart(reset)
  build.onDispose(reset)

  // esbuild looks at our files later than the compile did, and would take an edit in between for old.
  build.onEnd(async () => {
    if (hasNamed && (await supplier.next()) !== current()) writeFileSync(trigger, '')
  })

  return () => {
    if (hasNamed) return {}
    hasNamed = true
    const { files, folders, missing } = current().build.watched()
    return {
      watchFiles: [...files, ...missing.filter(isFile), trigger],
      watchDirs: [...folders, ...missing.filter((path) => !isFile(path))],
    }
  }
}

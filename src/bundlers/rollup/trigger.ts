import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'pathe'
import { createRebuilder, type Rebuilder } from '../rebuild.ts'
import type { Supplier } from '../supply.ts'

/** A plugin of Rollup or Rolldown can't ask for a rebuild, but it can write to a file that they watch. */
export function createTrigger(supplier: Supplier): Rebuilder {
  const folder = mkdtempSync(join(tmpdir(), 'unplugin-registry-'))
  const file = join(folder, 'rebuild')
  const touch = (): void => writeFileSync(file, String(Date.now()))
  touch()
  const rebuilder = createRebuilder(supplier, touch)
  return {
    use: (supply) => [...rebuilder.use(supply), file],
    close() {
      rebuilder.close()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}

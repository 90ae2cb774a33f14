import { join } from 'node:path'
import { toJson } from '../../src/cli/read/json.ts'
import { createFiles } from '../../src/project/files.ts'
import { createReader } from '../../src/reader/index.ts'
import type { ReaderOptions, ReadRequest } from '../../src/reader/seen.ts'
import { temporaryFolder, type Tree, writeTree } from '../support/project.ts'

export const UNKNOWN = { $unknown: '?' }
export const CODE = { $code: '?' }

/** A reader over real files. `value` gives what `read --json` prints, with places and reasons left out. */
export function readerOf(tree: Tree, options: Partial<ReaderOptions> = {}) {
  const root = temporaryFolder()
  writeTree(root, { 'package.json': '{ "name": "app", "type": "module" }', ...tree })
  const files = createFiles({ root })
  const reader = createReader(files, { define: {}, keepsPaths: false, ...options })
  const attempt = (file = Object.keys(tree)[0]!, request: Partial<ReadRequest> = {}) =>
    reader.read({ file: join(root, file), demand: 'all', ...request })
  const read = (...args: Parameters<typeof attempt>) => {
    const reading = attempt(...args)
    if (reading.type === 'failed') throw new Error(reading.failure.message)
    return { ...reading, modules: reading.modules.map((file) => file.slice(root.length + 1)) }
  }
  const value = (...args: Parameters<typeof attempt>) =>
    JSON.parse(JSON.stringify(toJson(read(...args).value, () => '?')), (_, part) => (part?.$unknown ? UNKNOWN : part))
  const textAt = ({ file, start, end }) => (files.read(file) as { text: string }).text.slice(start, end)
  return { root, files, attempt, read, value, textAt }
}

export const installed = (name: string, source: string, manifest = {}) => ({
  [`node_modules/${name}/package.json`]: JSON.stringify({ name, type: 'module', main: 'index.js', ...manifest }),
  [`node_modules/${name}/index.js`]: source,
})

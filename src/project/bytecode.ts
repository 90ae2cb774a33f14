import { fileURLToPath } from 'node:url'
import { folderOf, nameOf } from '../shared/paths.ts'
import { cacheFolderOf, isWritable, readFromCache, writeToCache } from './cache-folder.ts'
import { eagerly } from './engine.ts'
import { bytesOf, statOf, withSlashes } from './probes.ts'
import { statPrint } from './questions.ts'

/**
 * Runs one of this package's own scripts, and keeps its bytecode beside the package. Node's compile cache won't do:
 * turning it on is for the program that we are part of to decide.
 */
export function runScript(url: URL): unknown {
  const { Script } = process.getBuiltinModule('node:vm')
  // It tells V8's version and flags, which bytecode must have been made with.
  const { cachedDataVersionTag } = process.getBuiltinModule('node:v8')
  const filename = withSlashes(fileURLToPath(url))
  const code = bytesOf(filename)!.toString()
  const folder = cacheFolderOf(folderOf(filename))
  const file = folder && `${folder}/${nameOf(filename)}.${cachedDataVersionTag()}.cache`
  const stamp = statPrint(statOf(filename))
  const cachedData = readFromCache(file, stamp)
  if (cachedData || !folder || !isWritable(folder)) return new Script(code, { filename, cachedData }).runInThisContext()

  const script = eagerly(() => new Script(code, { filename }))
  writeToCache(file, stamp, script.createCachedData())
  return script.runInThisContext()
}

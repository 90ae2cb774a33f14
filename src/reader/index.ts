import type { Files } from '../shared/files.ts'
import { parse, tooDeep } from '../syntax/parse.ts'
import { createBuiltin } from './builtins/index.ts'
import { Exit } from './doubt/exit.ts'
import { readEntry, thrownFailure } from './entry.ts'
import { Restart } from './modules/packages.ts'
import { Halt, Realm } from './realm.ts'
import type { Finding, Reader, ReaderOptions, ReadFailure, Reading, ReadRequest } from './seen.ts'

/**
 * An abstract interpreter, in layers:
 *
 * - `heap/`: values. One is a real primitive, an `Obj`, or an `Unknown` that says why, and which objects it may lead to.
 * - `doubt/`: what keeps it right where it can't see. A branch on an unknown condition runs each arm and joins them
 *   (`paths`, `journal`), and what reaches unknown code is unknown for good (`escape`, `watch`).
 * - `operations/` and `evaluate/`: the language, first on values and then on syntax.
 * - `builtins/`: the standard library, as tables.
 * - `modules/`: loading, which packages are left unread, and reuse between reads.
 * - `snapshot/`: the result, as plain data.
 */
export function createReader(files: Files, options: ReaderOptions): Reader {
  const realm = new Realm(files, options, createBuiltin)
  return { read: (request) => read(realm, request), expect: (entries) => realm.modules.sources.parseAhead(entries) }
}

function read(realm: Realm, request: ReadRequest): Reading {
  const { modules } = realm
  realm.beginRead()
  modules.beginRead(request.file)
  modules.packages.beginRead(request.file, request.claimed)
  const finding = attemptUntilSure(realm, request)
  const packages = modules.packages.use
  return packages ? { ...finding, packages } : finding
}

/** Each attempt but the last finds something that it had to know from its start, such as a package that it needs. */
function attemptUntilSure(realm: Realm, request: ReadRequest): Finding {
  const { modules, journal } = realm
  for (;;) {
    modules.beginAttempt()
    try {
      return readEntry(realm, request)
    } catch (error) {
      if (!(error instanceof Restart)) return { type: 'failed', failure: failureOf(realm, error) }
    } finally {
      journal.reset()
      realm.depth = 0
      realm.faultIn = undefined
    }
  }
}

function failureOf(realm: Realm, error: unknown): ReadFailure {
  if (error instanceof Halt) return error.failure
  if (error instanceof Exit && error.type === 'throw') return thrownFailure(realm, error)
  const file = realm.faultIn ?? realm.modules.entry
  const content = realm.files.read(file)
  const text = content.type === 'text' ? content.text : ''
  // The quick parse lets some invalid code through, such as a stray `break`, and the interpreter then trips on it.
  const problem = error instanceof RangeError ? tooDeep(file, text) : parse(file, text, true).problem
  if (!problem) throw error
  const message =
    error instanceof RangeError ? 'The code, or a value that it makes, is nested too deeply.' : problem.message
  return { type: problem.type, message, at: { file, start: problem.start, end: problem.end } }
}

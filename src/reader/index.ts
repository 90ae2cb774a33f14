import type { Files } from '../shared/files.ts'
import { createBuiltin } from './builtins/index.ts'
import { Exit } from './doubt/exit.ts'
import { readEntry, thrownFailure } from './entry.ts'
import { Restart } from './modules/packages.ts'

import { Halt, Realm } from './realm.ts'
import type { Reader, ReaderOptions, ReadFailure, Reading, ReadRequest } from './seen.ts'

export function createReader(files: Files, options: ReaderOptions): Reader {
  const realm = new Realm(files, options, createBuiltin)
  return { read: (request) => read(realm, request) }
}

/** Each attempt but the last finds something that it had to know from its start, such as a package that it needs. */
function read(realm: Realm, request: ReadRequest): Reading {
  const { modules, journal } = realm
  realm.steps = 0

  try {
    for (;;) {
      modules.beginAttempt(request.file)
      try {
        return readEntry(realm, request)
      } catch (error) {
        if (!(error instanceof Restart)) return { type: 'failed', failure: failureOf(realm, error, request.file) }
      } finally {
        journal.reset()
        realm.depth = 0
      }
    }
  } finally {
    modules.endRead()
  }
}

function failureOf(realm: Realm, error: unknown, file: string): ReadFailure {
  if (error instanceof Halt) return error.failure
  if (error instanceof Exit) return thrownFailure(realm, error)
  if (!(error instanceof RangeError)) throw error
  return {
    type: 'limit',
    message: 'The code, or a value that it makes, is nested too deeply.',
    at: { file, start: 0, end: 0 },
  }
}

import { posix } from 'node:path'
import { isBuiltin } from 'node:module'
import { createReader } from '../../../src/reader/index.ts'
import type { Files } from '../../../src/shared/files.ts'
import { firstUntruth, tally } from './compare.ts'
import { type Program, resolve } from './programs.ts'
import { createRealm, prepare, worldsOf } from './run.ts'

export interface Verdict {
  /** What the reader got wrong. */
  fault?: string
  /** Whether the program ran to its end in some world. */
  ran: boolean
  known: number
  unknown: string[]
}

function filesOf(program: Program): Files {
  const textOf = (file) => program[posix.relative('/app', file)]
  return {
    read: (file) => (textOf(file) === undefined ? { type: 'missing' } : { type: 'text', text: textOf(file) }),
    list: () => undefined,
    realPath: (path) =>
      Object.keys(program).some((file) => `/app/${file}/`.startsWith(`${path}/`)) ? path : undefined,
    resolve(specifier, importer) {
      if (isBuiltin(specifier)) return { type: 'builtin', name: specifier.replace('node:', '') }
      const file = `/app/${resolve(program, specifier, posix.relative('/app', importer))}`
      return textOf(file) === undefined
        ? { type: 'missing', reason: 'no such file' }
        : { type: 'file', file, suffix: '' }
    },
    typeScriptRulesOf: () => ({ definesFields: true, keepsUnusedImports: false }),
    packageOf(file) {
      const folder = /.*node_modules\/[^/]+/.exec(file)?.[0] ?? '/app'
      return { folder, manifest: JSON.parse(textOf(`${folder}/package.json`) ?? '{ "type": "module" }') }
    },
    track: (work) => ({ value: work(), inputs: new Set() }),
    dependOn() {},
  }
}

function read(program: Program) {
  const reader = createReader(filesOf(program), { define: {}, keepsPaths: false })
  const [entry, ...others] = Object.keys(program)
  for (const file of others) if (file.startsWith('other.')) reader.read({ file: `/app/${file}`, demand: 'all' })
  return reader.read({ file: `/app/${entry}`, demand: 'all' })
}

/** Runs a program in each world, and holds the reader to all of them. A realm is slow to make, and may be shared by programs that leave the built-ins alone. */
export async function check(
  program: Program,
  sharedRealm?: ReturnType<typeof createRealm>,
  timeout?: number,
): Promise<Verdict> {
  const shared = sharedRealm && prepare(program, sharedRealm, timeout)
  const verdict: Verdict = { ran: false, known: 0, unknown: [] }
  let reading
  const worlds = worldsOf(program)
  for (const world of worlds) {
    const outcome = await (shared ?? prepare(program, createRealm(), 5_000))(world)
    if (outcome.type === 'endless') return verdict
    try {
      reading ??= read(program)
    } catch (error) {
      return { ...verdict, fault: `the reader crashed: ${error.stack}` }
    }
    if (outcome.type === 'throws') continue
    if (reading.type === 'failed') {
      const { type, message } = reading.failure
      return {
        ran: true,
        known: 0,
        unknown: [message],
        fault: type === 'limit' ? undefined : `it is said to fail: ${message}`,
      }
    }
    if (!verdict.ran) Object.assign(verdict, { ran: true }, tally(reading.value))
    // Where an unknown condition decides the order of keys, the reader picks one. It drops an arm that only throws.
    const untruth = firstUntruth(reading.value, outcome.value, worlds.length === 1)
    if (untruth) return { ...verdict, fault: `${untruth} (in world ${world})` }
  }
  return verdict
}

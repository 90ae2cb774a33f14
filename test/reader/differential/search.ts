import { pack } from './archive.ts'
import { check } from './check.ts'
import { generate, type Program } from './programs.ts'
import { createRealm, worldsOf } from './run.ts'
import { shrink } from './shrink.ts'

/** A program that has been cut down may be endless, or may spoil the realm for those after it. */
function createJudge() {
  let realm = createRealm()
  return async (program: Program) => {
    if (!(await check(program, realm, 100)).fault) return false
    realm = createRealm()
    return (await check(program, realm, 100)).fault !== undefined
  }
}

/** Checks generated programs until `mostFaults` have failed. Each fault comes shrunk, in the form of a fixture. */
export async function search({ seed, count, from = 0, mostFaults = 3 }) {
  const faults: string[] = []
  /** Values, of the programs that depend on nothing outside them and of those that do. */
  const values = { closed: { known: 0, all: 0 }, open: { known: 0, all: 0 } }
  let ran = 0
  let realm
  for (let index = from; index < from + count && faults.length < mostFaults; index++) {
    // A realm holds on to the modules that ran in it.
    if (index % 500 === 0 || !realm) realm = createRealm()
    const program = generate(seed, index)
    const verdict = await check(program, realm)
    const total = worldsOf(program).length > 1 ? values.open : values.closed
    total.known += verdict.known
    total.all += verdict.known + verdict.unknown.length
    if (verdict.ran) ran++
    if (!verdict.fault) continue
    const small = await shrink(program, createJudge())
    faults.push(`Seed ${seed}, program ${index}: ${(await check(small)).fault ?? verdict.fault}\n${pack(small)}`)
  }
  return { faults, ran, values }
}

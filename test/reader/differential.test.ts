// Runs programs for real, and holds each value that the reader states to the real one. For a longer search, set
// DIFFERENTIAL_COUNT and DIFFERENTIAL_SEED. A fault is printed shrunk, ready to be saved under fixtures/differential.
// Node never frees a module that has run, so go past 50,000 programs by taking more seeds, one process each.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { unpack } from './differential/archive.ts'
import { check } from './differential/check.ts'
import { search } from './differential/search.ts'

const count = Number(process.env.DIFFERENTIAL_COUNT ?? 1_500)
const seed = Number(process.env.DIFFERENTIAL_SEED ?? 1)

test(`the reader is right about ${count} generated programs`, { timeout: 120_000 + count * 20 }, async () => {
  const { faults, ran, values } = await search({ seed, count })
  expect(faults.join('\n')).toBe('')
  // A reader that knew nothing would never be wrong.
  expect(ran / count).toBeGreaterThan(0.95)
  expect(values.closed.known / values.closed.all).toBeGreaterThan(0.99)
  expect(values.open.known / values.open.all).toBeGreaterThan(0.65)
})

function fixturesIn(name: string) {
  const folder = join(import.meta.dirname, '../../fixtures/differential', name)
  return readdirSync(folder).map((file) => [file, unpack(readFileSync(join(folder, file), 'utf8'))] as const)
}

describe('the reader knows all of', () => {
  test.each(fixturesIn('known'))('%s', async (_, program) => {
    expect(await check(program)).toEqual({ ran: true, known: expect.any(Number), unknown: [] })
  })
})

describe('the reader says nothing untrue of', () => {
  test.each(fixturesIn('doubtful'))('%s', async (_, program) => {
    const { ran, fault } = await check(program)
    expect({ ran, fault }).toEqual({ ran: true, fault: undefined })
  })
})

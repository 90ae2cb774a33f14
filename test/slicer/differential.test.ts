import { expect, test } from 'vitest'
import { Obstacle } from '../../src/slicer/obstacle.ts'
import { generateTrial, KINDS } from './generate.ts'
import { loadedBy, runTrials } from './trials.ts'

const FIRST_SEED = Number(process.env.SLICER_SEED ?? 1)
const RUNS = Number(process.env.SLICER_RUNS ?? 150)

async function play(variant: Parameters<typeof generateTrial>[1]) {
  const trials = Array.from({ length: RUNS }, (_, index) => generateTrial(FIRST_SEED + index, variant))
  return (await runTrials(trials)).flatMap(({ result, ...outcome }, index) => {
    const story = `seed ${FIRST_SEED + index}\n${trials[index]!.sources['plugin.js']}`
    return result instanceof Obstacle ? [] : { ...outcome, result, story }
  })
}

const bodiesIn = (code: string) => new Set(code.match(/'[TP][A-C] '/g)).size
const PARTS = Object.values(KINDS).flat().length

test.each([{ hasEager: false }, { hasEager: true }])('slices behave as the whole module does: %o', async (variant) => {
  const outcomes = await play(variant)
  for (const { whole, cut, story } of outcomes) {
    expect(whole.error ?? cut.error, story).toBeUndefined()
    expect(cut.results, story).toEqual(whole.results)
    expect(cut.effects, story).toEqual(whole.effects)
    expect(cut.imports.toSorted(), story).toEqual(whole.imports.toSorted())
    // An import that one part uses waits for that part. Those that run together keep their order.
    expect(cut.firstImports, story).toEqual(whole.imports.filter((name) => cut.firstImports.includes(name)))
  }

  // A slicer that put everything in one slice would pass all of the above.
  expect(outcomes).toHaveLength(RUNS)
  const gained = outcomes.filter(({ result }) =>
    (variant.hasEager ? [result.eager] : result.entries).some((name) => bodiesIn(loadedBy(result, name)) < PARTS / 2),
  )
  expect(gained.length).toBeGreaterThan(RUNS / 2)
})

test("one side's slices run, and hold nothing of the other side's parts", async () => {
  const outcomes = await play({ isOneSided: true })
  for (const { cut, result, story } of outcomes) {
    expect(cut.error, story).toBeUndefined()
    expect(JSON.stringify(result), story).not.toMatch(/'T[A-C] '/)
  }
  expect(outcomes.length).toBeGreaterThan(RUNS / 4)
})

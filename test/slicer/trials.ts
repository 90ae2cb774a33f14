import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { createFiles } from '../../src/project/files.ts'
import { type SliceRequest, type Slices, sliceModule } from '../../src/slicer/index.ts'
import { Obstacle } from '../../src/slicer/obstacle.ts'
import { importsOf } from '../../src/syntax/imports.ts'
import { CHECKOUT, run, temporaryFolder, writeTree } from '../support/project.ts'

/** Files by name. The one that is cut is `plugin.js`, or `plugin` with another extension. */
export type Sources = Record<string, string>

export const eachApart = (parts: string[]) => parts.map((part) => ({ name: part, parts: [part.split('/')] }))

export function slice(sources: Sources, wish: Partial<SliceRequest>, root = temporaryFolder()) {
  writeTree(root, sources)
  const name = Object.keys(sources).find((file) => file.startsWith('plugin.'))!
  return sliceModule({
    file: join(root, name),
    text: sources[name]!,
    groups: [],
    eager: [],
    omitted: [],
    methods: [],
    isFactory: false,
    writes: [],
    keyAt: () => undefined,
    project: {
      root,
      files: createFiles({ root }),
      outlines: new Map(),
      importsOf: (file) => importsOf(file, readFileSync(file, 'utf8'))!,
    },
    ...wish,
  })
}

export function sliced(...request: Parameters<typeof slice>) {
  const result = slice(...request)
  if (result instanceof Obstacle) throw result
  return result
}

/** The code of a slice and of every slice behind it. */
export function loadedBy({ slices }: Slices, name: string | undefined) {
  const names = new Set([name])
  const codeOf = (wanted: unknown) => slices.find((other) => other.name === wanted)!.code
  for (const next of names) for (const [, other] of codeOf(next).matchAll(/\?slice=([\w-]+)/g)) names.add(other)
  return [...names].map(codeOf).join('\n')
}

export interface Trial {
  sources: Sources
  wish: Partial<SliceRequest>
  /** `tools/a.run()` loads a part and calls a member. `eager:` and `app:` begin a path in that slice or the facade. */
  steps: string[]
}

interface Observed {
  error?: string
  results: string[]
  /** What the code pushed to the globals of these names. */
  effects: string[]
  imports: string[]
  firstImports: string[]
}

/** Cuts each module, and has Node take the same steps through the whole one and through its slices. */
export async function runTrials(trials: Trial[]) {
  const root = temporaryFolder()
  const prepared = trials.map(({ sources, wish, steps }, index) => {
    const folder = join(root, String(index))
    const result = slice(sources, wish, join(folder, 'whole'))
    if (result instanceof Obstacle) return { folder, result, steps: [] }
    const asFile = ({ code }: { code: string }) =>
      code.replaceAll(/plugin\.js\?slice=([\w-]+)&lang\.js/g, 'slice-$1.js')
    const files = result.slices.map((one) => [`slice-${one.name}.js`, asFile(one)])
    writeTree(join(folder, 'cut'), { ...sources, ...Object.fromEntries(files), 'plugin.js': asFile(result.facade) })
    return { folder, result, steps: steps.map((step) => locate(step, wish, result)) }
  })
  writeTree(root, {
    'package.json': '{ "type": "module" }',
    'trials.json': JSON.stringify(prepared.map(({ folder, steps }) => ({ folder, steps }))),
  })
  const { stdout, stderr } = await run(root, process.execPath, [join(CHECKOUT, 'fixtures/slices/play.js')])
  expect(stderr).toBe('')
  const outcomes: { whole: Observed; cut: Observed }[] = JSON.parse(stdout)
  return outcomes.map((outcome, index) => ({ ...outcome, result: prepared[index]!.result }))
}

function locate(step: string, { groups = [] }: Partial<SliceRequest>, { entries, eager }: Slices) {
  const [, place, rest = ''] = /^(?:(\w+):)?(.*)$/.exec(step)!
  const path = rest.split(/[./]/)
  if (place === 'app') return { path }
  const group = groups.findIndex(({ parts }) => parts.some((part) => part.every((key, index) => path[index] === key)))
  return { from: place === 'eager' ? eager : entries[group], path: ['default', ...path] }
}

import fs from 'node:fs'
import { dirname, join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { pluginSource, type Project } from '../support/project.ts'
import { openApp, pageProject } from './app.ts'

const SEED = Number(process.env.SEED ?? 1)
const ROUNDS = Number(process.env.ROUNDS ?? 25)
const PLACES = ['a.js', 'b.ts', 'c/index.js', 'd e.js', 'f/index.ts', 'g.js'].map((name) => `src/plugins/${name}`)

const place = fc.constantFrom(...PLACES)
const edit = fc.record({
  type: fc.constantFrom('write', 'write', 'replace', 'replace', 'move', 'delete', 'shared', 'blunder'),
  place,
  target: place,
})
type Edit = typeof edit extends fc.Arbitrary<infer T> ? T : never

/** Its command gives its title, so stale code under fresh data shows. */
const source = (serial: number) =>
  pluginSource(`p${serial}`, `commands: { it: { title: shared + ${serial}, run: () => shared + ${serial} } }`, {
    above: `import { shared } from '/src/shared.js'`,
  })

function apply(project: Project, { type, place, target }: Edit, serial: number) {
  const move = (from: string, to: string) => {
    fs.mkdirSync(dirname(join(project.root, to)), { recursive: true })
    fs.renameSync(join(project.root, from), join(project.root, to))
  }
  if (type === 'blunder') project.write({ [place]: 'export default {' })
  if (type === 'write' || type === 'blunder') project.write({ [place]: source(serial) })
  if (type === 'shared') project.write({ 'src/shared.js': `export const shared = 's${serial}-'` })
  if (type === 'delete') project.write({ [place.replace(/\/index.*/, '')]: null })
  if (type === 'move' && project.has(place)) move(place, target)
  if (type === 'replace') {
    project.write({ 'src/plugins/.saving': source(serial) })
    move('src/plugins/.saving', place)
  }
}

test(
  'after each burst of edits, the running table and its code are those of a fresh compile',
  { timeout: 60_000 + ROUNDS * 3000 },
  async () => {
    const project = pageProject({ 'src/shared.js': `export const shared = 's-'` })
    const app = await openApp(project)
    await app.pollTable().toEqual([])

    let serial = 0
    for (const burst of await fc.sample(fc.array(edit, { minLength: 1, maxLength: 4 }), {
      seed: SEED,
      numRuns: ROUNDS,
    })) {
      for (const each of burst) apply(project, each, ++serial)
      const { extensions } = await project.json('list')
      const running = `Promise.all(registry.commands.list().map(async ({ id, data, load }) => [id, data.title, (await load()).run()]))`
      await expect
        .poll(() => app.ask(running), { message: JSON.stringify(burst) })
        .toEqual(extensions.map(({ id, data }) => [id, data.title, data.title]))
      await app.pollOverlay().toBe('')
    }
    app.expectOnePage()
  },
)

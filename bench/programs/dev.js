// dev.js <app> <command> <the file of that command>
import { readFileSync, writeFileSync } from 'node:fs'
import { basename, dirname, resolve } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { median } from '../harness/median.js'
import { retitle, serve } from './dev-server.js'
import { printAnswer, report, use } from './report.js'

const EDITS = 3
/** Vite's watcher drops a change that comes right after another. */
const PAUSE_MS = 100

const [app, command, file] = process.argv.slice(2)
const original = readFileSync(file)

async function until(isDone) {
  const deadline = performance.now() + 60_000
  while (!isDone()) {
    if (performance.now() > deadline) throw new Error('The dev server never noticed the edit.')
    await setTimeout(1)
  }
}

const server = await serve(app === 'registry' ? [(await import('unplugin-registry/vite')).default()] : [])
await server.environments.ssr.runner.import(`/src/${app}.js`)
const answer = await use(globalThis.tables, command)
const start = performance.now()

await until(() => server.watcher.getWatched()[dirname(resolve(file))]?.includes(basename(file)))
const edits = []
while (edits.length < EDITS) {
  await setTimeout(PAUSE_MS)
  const began = performance.now()
  const title = retitle(file)
  await until(() => globalThis.tables.commands.list().some(({ data }) => data.title === title))
  edits.push(performance.now() - began)
}
await server.close()
writeFileSync(file, original)

report({ start, edit: median(edits) })
printAnswer(answer)

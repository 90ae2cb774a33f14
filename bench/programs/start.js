// start.js <entry> <command>
import { pathToFileURL } from 'node:url'
import { printAnswer, report, use } from './report.js'

const [entry, command] = process.argv.slice(2)

const began = performance.now()
await import(pathToFileURL(entry).href)
const answer = await use(await globalThis.tables, command)
report({ start: performance.now() - began })
printAnswer(answer)

// bytes.js <entry> [command…]
import { readFileSync } from 'node:fs'
import { Session } from 'node:inspector'
import { pathToFileURL } from 'node:url'
import { gzipSync } from 'node:zlib'
import { report } from './report.js'

const [entry, ...commands] = process.argv.slice(2)
const output = pathToFileURL('dist/').href

let kilobytes = 0
const session = new Session()
session.connect()
session.on('Debugger.scriptParsed', ({ params: { url } }) => {
  if (url.startsWith(output)) kilobytes += gzipSync(readFileSync(new URL(url))).length / 1000
})
session.post('Debugger.enable')

await import(pathToFileURL(entry).href)
const tables = await globalThis.tables
const atStart = kilobytes
for (const id of commands) await tables.commands.load(id)
report({ atStart, forOne: (kilobytes - atStart) / commands.length })

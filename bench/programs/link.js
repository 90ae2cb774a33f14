// link.js <folder of the bundled internals> <count of plugins>: links that many renamed copies of the project's one.
import { pathToFileURL } from 'node:url'
import { printAnswer, report } from './report.js'

const [folder, count] = process.argv.slice(2)
const { createBuilder } = await import(pathToFileURL(`${folder}/builder.js`).href)
const { link } = await import(pathToFileURL(`${folder}/link.js`).href)

const build = await createBuilder({}, { root: process.cwd() }).build()
if (!build.ok) throw new Error(build.render())
const [{ candidate, module, meta }] = build.model.plugins
const text = JSON.stringify({ candidate, module, problems: [] })
const copies = Array.from({ length: Number(count) }, (_, index) => JSON.parse(text.replaceAll(meta.name, `p${index}`)))

const began = performance.now()
const { value, problems } = link(copies, build.config, [])
report({ link: performance.now() - began })
printAnswer({ problems: problems.length, extensions: [...value.model.tables.values()].flat().length })

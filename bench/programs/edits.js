// node --expose-gc edits.js <file> <count>: calls the plugin's hooks as Vite does at an edit, and times them alone.
import { setImmediate } from 'node:timers/promises'
import { resolve } from 'pathe'
import registry from 'unplugin-registry/vite'
import { median } from '../harness/median.js'
import { retitle, serve } from './dev-server.js'
import { printAnswer, report } from './report.js'

const [file, count] = [resolve(process.argv[2]), Number(process.argv[3])]

const server = await serve([registry()], { ignored: () => true })
const { client } = server.environments
const plugin = client.plugins.find(({ name, hotUpdate }) => name.startsWith('unplugin-registry') && hotUpdate)
const isGenerated = ({ id }) => id.startsWith('\0')

/** Requests what a page would: the app, and the generated modules below it. */
async function openPage() {
  const modules = new Set([await client.moduleGraph.ensureEntryFromUrl('/src/registry.js')])
  for (const module of modules) {
    await client.transformRequest(module.url)
    for (const imported of module.importedModules) if (isGenerated(imported)) modules.add(imported)
  }
}

async function update() {
  await client.pluginContainer.watchChange(file, { event: 'update' })
  const modules = [...(client.moduleGraph.getModulesByFile(file) ?? [])]
  const stale = await plugin.hotUpdate.handler.call({ environment: client }, { type: 'update', file, modules })
  return Promise.all(stale.filter(isGenerated).map(({ id }) => client.pluginContainer.load(id)))
}

function heap() {
  globalThis.gc()
  return process.memoryUsage().heapUsed / 1e6
}

await openPage()
const times = []
let served = 0
let earlyHeap
while (times.length < count) {
  const title = retitle(file)
  const began = performance.now()
  const modules = await update()
  times.push(performance.now() - began)
  if (modules.some(({ code }) => code.includes(title))) served++
  if (times.length === Math.ceil(count / 10)) earlyHeap = heap()
  await setImmediate()
}
report({ edit: median(times), earlyHeap, lateHeap: heap() })
printAnswer({ served })
await server.close()

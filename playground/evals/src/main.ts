import { parseArgs } from 'node:util'
import { PluginError } from 'unplugin-registry/runtime'
import { clients, datasetSources, host, judges, metrics, resultStores } from 'virtual:plugins'
import { readJson } from './json.ts'
import { reportOf } from './report.ts'
import { evaluate } from './run.ts'

function listExtensions(): void {
  for (const table of [datasetSources, clients, judges, resultStores]) {
    for (const { kind, id, data } of table) console.log(`${kind.padEnd(16)}${id.padEnd(30)}${data.description}`)
  }
  for (const { kind, id } of metrics) console.log(`${kind.padEnd(16)}${id}`)
}

async function runManifest(file: string, isFresh: boolean): Promise<void> {
  const manifest: unknown = await readJson(file)
  await host.start()
  const { run, wasSaved } = await evaluate(manifest, isFresh).finally(() => host.stop())
  if (wasSaved) console.error('Nothing has changed, so this is the saved run.')
  console.log(reportOf(run))
}

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { fresh: { type: 'boolean', default: false } },
  })
  if (positionals.length === 0) listExtensions()
  for (const file of positionals) await runManifest(file, values.fresh)
} catch (error) {
  console.error((error as Error).message)
  process.exitCode = error instanceof PluginError ? error.exitCode : 1
}

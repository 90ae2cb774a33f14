import { existsSync, readFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { relative } from 'pathe'
import picomatch from 'picomatch'
import { globSync } from 'tinyglobby'
import { PluginError } from 'unplugin-registry/runtime'
import { host, runners } from 'virtual:plugins'
import { select, type Selected } from './select.ts'

function explain({ test, because }: Selected): string {
  if (typeof because === 'string') return `${test}\n  ${because}`
  return [test, ...because.map(({ to, plugin }) => `  needs ${to} (${plugin})`)].join('\n')
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      project: { type: 'string', default: 'sample' },
      runner: { type: 'string', default: 'node' },
      why: { type: 'boolean' },
      command: { type: 'boolean' },
    },
  })
  if (!runners.has(values.runner))
    throw new Error(
      `The runners are ${runners
        .list()
        .map(({ id }) => id)
        .join(' and ')}.`,
    )
  if (!existsSync(values.project)) throw new Error(`There is no folder "${values.project}".`)
  const runner = runners.get(values.runner).data
  const files = globSync(values.project, { ignore: ['**/node_modules'] }).sort()
  const project = { files, read: (file: string) => readFileSync(file, 'utf8') }
  const isTest = picomatch(runner.tests)
  const tests = files.filter((file) => isTest(file))
  const changed = positionals.map((path) => relative(process.cwd(), path))

  await host.start()
  const selected = await select(project, tests, changed).finally(() => host.stop())
  if (!values.command) for (const each of selected) console.log(values.why ? explain(each) : each.test)
  else if (selected.length > 0) console.log([...runner.command, ...selected.map(({ test }) => test)].join(' '))
}

main().catch((error: Error) => {
  console.error(error.message)
  process.exitCode = error instanceof PluginError ? error.exitCode : 2
})

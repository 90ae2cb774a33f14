import { parseArgs } from 'node:util'
import { plugins, providers, tools } from 'virtual:plugins'
import type { Shelf } from './api.ts'

function help(): string[] {
  const row = (usage: string, description: string, plugin: string, replaced?: string) =>
    `  ${usage.padEnd(15)}${description.padEnd(46)}${plugin}${replaced ? `, over ${replaced}` : ''}`
  return [
    'shelf <tool> [--provider folder] [--place sample]',
    '\nTools',
    ...tools.list().map(({ id, data, plugin, overridden }) => {
      const usage = [id, ...data.takes.map((word) => `<${word}>`)].join(' ')
      return row(usage, data.description, plugin, overridden?.plugin)
    }),
    '\nProviders',
    ...providers
      .list()
      .map(({ id, data, plugin, overridden }) => row(id, data.description, plugin, overridden?.plugin)),
    '\nPlugins, in order',
    ...plugins.list().map(({ name, files }) => `  ${name.padEnd(15)}${files?.join(', ')}`),
  ]
}

async function openShelf(name: string, place: string): Promise<Shelf> {
  if (!providers.has(name)) throw new Error(`There is no provider "${name}".`)
  const provider = await providers.load(name)
  return {
    list: () => provider.list(place),
    size: (document) => provider.size(place, document),
    read: (document) => provider.read(place, document),
  }
}

async function main(): Promise<string[]> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { provider: { type: 'string', default: 'folder' }, place: { type: 'string', default: 'sample' } },
  })
  const [name, ...words] = positionals
  if (name === undefined) return help()
  if (!tools.has(name)) throw new Error(`There is no tool "${name}".`)
  const { takes } = tools.get(name).data
  if (words.length !== takes.length) throw new Error(`"${name}" takes ${takes.join(' and ') || 'no arguments'}.`)
  return tools.invoke(name, 'run', [await openShelf(values.provider, values.place), ...words])
}

try {
  for (const line of await main()) console.log(line)
} catch (error) {
  console.error((error as Error).message)
  process.exitCode = 1
}

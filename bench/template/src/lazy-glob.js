import { tablesOf } from './by-hand.js'

const loaders = import.meta.glob(['./plugins/*.ts', './plugins/*/index.ts'], { import: 'default' })

globalThis.tables = Promise.all(Object.entries(loaders).map(async ([file, load]) => [file, await load()])).then(
  tablesOf,
)

import { tablesOf } from './by-hand.js'

const modules = import.meta.glob(['./plugins/*.ts', './plugins/*/index.ts'], { import: 'default', eager: true })

globalThis.tables = tablesOf(Object.entries(modules))

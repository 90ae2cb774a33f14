import { loadRegistry } from 'unplugin-registry/node'

globalThis.tables = await loadRegistry()

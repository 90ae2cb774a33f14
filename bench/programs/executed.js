// An app for start.js, which bundles and runs its plugins each time.
import { execute } from './execute.js'

globalThis.tables = await execute('esbuild')

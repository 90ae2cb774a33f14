import { createRequire } from 'node:module'
import type * as Esbuild from 'esbuild'

/** It is CommonJS, so an `import` would first have Node scan all of its text for exports. */
export const loadEsbuild = (): typeof Esbuild => createRequire(import.meta.url)('esbuild')

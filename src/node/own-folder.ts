import { fileURLToPath } from 'node:url'
import { resolve } from 'pathe'

/** The `dist` of this very copy of the package, which this module is built into. */
export const OWN_FOLDER = resolve(fileURLToPath(new URL('.', import.meta.url)))

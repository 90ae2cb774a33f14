// For Rollup and webpack, which bring no TypeScript compiler. The default export is webpack's loader.
import { transformSync } from 'rolldown/utils'

export const stripTypes = (source) => transformSync('plugin.ts', source).code

export default stripTypes

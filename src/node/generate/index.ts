import { PARTS } from '../../compiler/5-emit/modules/names.ts'
import { emitModuleTypes } from '../../compiler/5-emit/types/index.ts'
import type { GoodBuild } from '../../project/build.ts'
import { HEADER } from '../../shared/header.ts'
import { inFolder } from '../../shared/paths.ts'
import { bundleRegistry } from './bundle.ts'
import type { Layout } from './layout.ts'
import { slicesOf } from './slices.ts'

type Written = readonly [name: string, text: string]

const fileOf = (...lines: readonly string[]): string =>
  `${[HEADER, '/* eslint-disable */', ...lines].join('\n').trimEnd()}\n`

/** tsc copies neither JavaScript nor a d.ts to its `outDir`, so all of it is TypeScript. */
function asTypeScript(kinds: readonly string[], code: string, types: string, { keepsEndings }: Layout): Written[] {
  const ending = keepsEndings ? 'ts' : 'js'
  const typed = (name: string): string => `typeof types$.${name} = registry$.${name} as never`
  const index = fileOf(
    `import * as registry$ from './registry.${ending}'`,
    `import type * as types$ from './types.${ending}'`,
    `export type { Config, Extension, Id, Plugin } from './types.${ending}'`,
    ...[...kinds, ...PARTS].map((name) => `export const ${name}: ${typed(name)}`),
    `const default$: ${typed('default')}`,
    'export default default$',
  )
  return [
    ['index.ts', index],
    ['registry.ts', fileOf('// @ts-nocheck', code)],
    ['types.ts', types.replace('\n', '\n// @ts-nocheck\n').replace(/^export const /gm, 'export declare const ')],
    ...kinds.map((kind): Written => [
      `kinds/${kind}.ts`,
      fileOf(`export { ${kind} as default } from '../index.${ending}'`),
    ]),
  ]
}

function asJavaScript(kinds: readonly string[], code: string, types: string, { format, extension }: Layout): Written[] {
  const declarations = `.d${extension.replace('js', 'ts')}`
  const index = `'../index${extension}'`
  return [
    [`index${extension}`, fileOf(code)],
    [`index${declarations}`, types],
    ...kinds.flatMap((kind): Written[] => {
      const reexport = fileOf(`export { ${kind} as default } from ${index}`)
      const required = fileOf(
        `Object.defineProperty(exports, '__esModule', { value: true })`,
        `exports.default = require(${index}).${kind}`,
      )
      return [
        [`kinds/${kind}${extension}`, format === 'cjs' ? required : reexport],
        [`kinds/${kind}${declarations}`, reexport],
      ]
    }),
  ]
}

/** The registry as real modules: the text of each file, by its path. The types too are those of the build's side. */
export async function realModulesOf(build: GoodBuild, layout: Layout): Promise<Map<string, string>> {
  const kinds = [...build.model.tables.keys()]
  const code = await bundleRegistry(build, layout)
  const types = emitModuleTypes(build.model, build.config, layout.folder)
  const written = (layout.format === 'ts' ? asTypeScript : asJavaScript)(kinds, code, types, layout)
  return new Map([
    ...written.map(([name, text]) => [inFolder(layout.folder, name), text] as const),
    ...slicesOf(build, layout),
  ])
}

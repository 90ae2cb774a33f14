import { emitModules, type Target } from '../compiler/5-emit/modules/index.ts'
import type { Config } from '../compiler/config.ts'
import type { Plugin } from '../compiler/model.ts'
import type { GoodBuild } from '../project/build.ts'
import { sliceQuery } from '../shared/slice-id.ts'
import { ownFile } from './ids.ts'

/** How generated code names what it imports, so that one bundler finds it. */
export interface Spelling {
  /** `path` is absolute, and may have a query. */
  readonly file: (path: string, config: Config) => string
  /** For a whole plugin that was found by a bare specifier. */
  readonly package: (specifier: string, plugin: Plugin, config: Config) => string
}

export type DevTarget = Pick<Target, 'revision' | 'cache'>

/** Gives the code of the generated module that a specifier names, if there is one. */
export type Generate = (specifier: string) => string | undefined

export type Generator = (build: GoodBuild) => Generate

export const generator =
  (spelling: Spelling, dev?: DevTarget): Generator =>
  ({ model, config }) => {
    const modules = emitModules(model, config, {
      ...dev,
      dev: dev !== undefined,
      moduleSpecifier: (name) => (name ? `${config.id}/${name}` : config.id),
      runtimeSpecifier: (file) => spelling.file(ownFile(`runtime/${file}.js`), config),
      pluginSpecifier(plugin, slice) {
        const { file, specifier } = plugin.candidate
        if (slice !== undefined) return spelling.file(file + sliceQuery(file, slice), config)
        return specifier ? spelling.package(specifier, plugin, config) : spelling.file(file, config)
      },
    })
    return (specifier) =>
      specifier === `${config.id}/` ? undefined : modules.get(specifier.slice(config.id.length + 1))?.()
  }

import { sourceLister } from '../compiler/3-check/sources.ts'
import type { Config } from '../compiler/config.ts'
import type { Plugin } from '../compiler/model.ts'
import { createFiles } from '../project/files.ts'
import { statOf } from '../project/probes.ts'

/** In bytes. */
export interface Size {
  /** Of its own files, as they are written. A file that several plugins import counts for each. */
  readonly source: number
  /** Of the data that it adds to the tables, which is downloaded whether or not the plugin is. */
  readonly data: number
}

export function sizesOf(plugins: readonly Plugin[], config: Config): Map<Plugin, Size> {
  const listSources = sourceLister(config.root, createFiles(config))
  const sum = (amounts: readonly number[]): number => amounts.reduce((total, amount) => total + amount, 0)
  return new Map(
    plugins.map((plugin) => {
      const { files, extensions } = plugin.module
      const sources = files.length > 0 ? files : listSources(plugin.candidate.file)
      const source = sum(sources.map((file) => statOf(file)?.size ?? 0))
      return [
        plugin,
        { source, data: sum(extensions.map(({ data }) => Buffer.byteLength(JSON.stringify(data) ?? ''))) },
      ]
    }),
  )
}

export const asBytes = (bytes: number): string =>
  bytes < 1000 ? `${bytes} B` : bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`

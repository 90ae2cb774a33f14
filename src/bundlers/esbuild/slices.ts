import { rmSync } from 'node:fs'
import type { BuildOptions, Loader, PluginBuild } from 'esbuild'
import { extname, normalize, resolve } from 'pathe'
import { realPathOf } from '../../project/probes.ts'
import { SCRIPT, SLICE_QUERY, splitQuery } from '../ids.ts'
import { leakAmong } from '../seal.ts'
import { type Loaded, type Supply, textOf } from '../supply.ts'

const loaderOf = (file: string, { loader }: BuildOptions): Loader =>
  loader?.[extname(file)] ?? (extname(file).replace(/^\.[cm]?/, '') as Loader)

const withMap = ({ code, map }: Loaded): string =>
  map ? `${code}\n//# sourceMappingURL=data:application/json;base64,${Buffer.from(map).toString('base64')}` : code

/** It fills `served` with ids. Of two registries that share a plugin, only the first is asked for it. */
export function serveSlices(
  build: PluginBuild,
  current: () => Supply,
  served: Set<string>,
  servedByOthers: () => ReadonlySet<string>[],
): void {
  const options = build.initialOptions
  build.onStart(() => served.clear())

  build.onLoad({ filter: SCRIPT, namespace: 'file' }, ({ path, suffix }) => {
    const id = normalize(path) + suffix
    const source = current().source(id)
    if (!source) return undefined
    served.add(id)
    return { contents: withMap(source), loader: loaderOf(path, options) }
  })

  // A package.json may deny side effects, but a slice is often imported for nothing else.
  build.onResolve({ filter: SLICE_QUERY }, async ({ path, resolveDir, kind }) => {
    const [file, suffix] = splitQuery(path)
    const found = await build.resolve(file, { resolveDir, kind })
    return found.path && !found.sideEffects ? { path: found.path, suffix, sideEffects: true } : undefined
  })

  // A file goes to the first plugin that wants it. Only the metafile tells of that, once the output is written.
  options.metafile = true
  build.onEnd(({ metafile }) => {
    if (!metafile || current().sealed.size === 0) return undefined
    const folder = realPathOf(options.absWorkingDir ?? '.')!
    const absolute = (paths: object): string[] => Object.keys(paths).map((path) => resolve(folder, path))
    const all = [served, ...servedByOthers()]
    const leak = leakAmong(current(), absolute(metafile.inputs), (id) => !all.some((ids) => ids.has(id)))
    if (!leak) return undefined
    if (options.write !== false) for (const file of absolute(metafile.outputs)) rmSync(file, { force: true })
    const text = textOf(leak)
    // esbuild has printed its log by now.
    if (options.logLevel !== 'silent') console.error(text)
    return { errors: [{ text }] }
  })
}

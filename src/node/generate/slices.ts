import MagicString from 'magic-string'
import { extname, join } from 'pathe'
import { literal } from '../../compiler/5-emit/modules/js.ts'
import type { Cut, Plugin, Slice } from '../../compiler/model.ts'
import type { GoodBuild } from '../../project/build.ts'
import { HEADER } from '../../shared/header.ts'
import { folderOf, inFolder, isRelative } from '../../shared/paths.ts'
import { sliceSpecifier } from '../../shared/slice-id.ts'
import { withSourceMap } from '../../slicer/source-map.ts'
import { importsOf } from '../../syntax/imports.ts'
import { parseWhole } from '../../syntax/parse.ts'
import { walk } from '../../syntax/tree.ts'
import { createCompiler, needsCompiler, withMap } from '../compile.ts'
import { type Layout, relativePath, specifierOf } from './layout.ts'

const sliceFolderOf = ({ folder }: Layout): string => inFolder(folder, 'slices')

export function sliceFileOf(
  layout: Layout,
  { meta, candidate: { file }, module: { cut } }: Plugin,
  slice: string,
): string {
  const name = meta.name.replace(/[^\w-]/g, (unit) => `~${unit.charCodeAt(0).toString(16)}`)
  const mayHaveJsx = (): boolean =>
    extname(file).endsWith('x') ||
    (!file.endsWith('ts') && cut?.type === 'sliced' && cut.slices.some(({ code }) => needsCompiler(file, code)))
  const extension = layout.format === 'ts' && mayHaveJsx() ? '.tsx' : layout.extension
  return inFolder(sliceFolderOf(layout), `${name}.${slice}${extension}`)
}

/** What `import.meta` would have told the module in its own place. */
function placeOf(layout: Layout, file: string): Map<string, string> {
  const path = literal(specifierOf(layout, sliceFolderOf(layout), file))
  const builtin = (name: string): string => `process.getBuiltinModule('${name}')`
  const url = `new URL(${path}, import.meta.url).href`
  const filename =
    layout.format === 'cjs' ? `${builtin('path')}.join(__dirname, ${path})` : `${builtin('url')}.fileURLToPath(${url})`
  return new Map([
    ['url', layout.format === 'cjs' ? `${builtin('url')}.pathToFileURL(${filename}).href` : url],
    ['filename', filename],
    ['dirname', `${builtin('path')}.dirname(${filename})`],
  ])
}

/** A slice is written in another folder than its file, so all that is relative to that file is spelt anew. */
function relocate(layout: Layout, plugin: Plugin, { code }: Slice, siblings: readonly Slice[]): string {
  const { file } = plugin.candidate
  const folder = sliceFolderOf(layout)
  const text = new MagicString(code)
  const slices = new Map(siblings.map(({ name }) => [sliceSpecifier(file, name), sliceFileOf(layout, plugin, name)]))

  for (const { specifier, start, end } of importsOf(file, code) ?? []) {
    if (specifier === undefined) {
      if (/^["'`]\.\.?\//.test(code.slice(start, end)))
        text.appendLeft(start + 1, `${relativePath(folder, folderOf(file))}/`)
    } else if (isRelative(specifier)) {
      const slice = slices.get(specifier)
      text.update(
        start,
        end,
        literal(slice ? specifierOf(layout, folder, slice) : relativePath(folder, join(file, '..', specifier))),
      )
    }
  }

  const parsed = code.includes('import.meta') ? parseWhole(file, code) : undefined
  if (parsed && !parsed.problem) {
    const place = placeOf(layout, file)
    walk(parsed.program, true, ({ node }) => {
      const isMeta =
        node.type === 'MemberExpression' && node.object.type === 'MetaProperty' && node.property.type === 'Identifier'
      const replacement = isMeta && place.get((node.property as { name: string }).name)
      if (replacement) text.update(node.start, node.end, `(${replacement})`)
      return true
    })
  }
  return text.toString()
}

/** The text of each slice, by its file. */
export function slicesOf({ model, config }: GoodBuild, layout: Layout): [file: string, text: string][] {
  const { format } = layout
  const compile = createCompiler(config.root, {})

  function textOf(plugin: Plugin, slice: Slice, cut: Extract<Cut, { type: 'sliced' }>): string {
    const { file } = plugin.candidate
    const code = relocate(layout, plugin, slice, cut.slices)
    if (format === 'ts') return `${HEADER}\n// @ts-nocheck\n${code}`
    const map = JSON.stringify({
      ...JSON.parse(withSourceMap(slice, cut).map),
      sources: [relativePath(sliceFolderOf(layout), file)],
    })
    const supported = { 'dynamic-import': format === 'esm' }
    return compile(file, withMap({ code, map }), {
      slice: slice.name,
      format,
      supported,
      target: 'es2022',
      banner: HEADER,
    })
  }

  return model.plugins.flatMap((plugin) => {
    const { cut } = plugin.module
    if (cut?.type !== 'sliced') return []
    return cut.slices.map((slice): [string, string] => [
      sliceFileOf(layout, plugin, slice.name),
      textOf(plugin, slice, cut),
    ])
  })
}

import type { Config } from '../../compiler/config.ts'
import type { Model, Plugin } from '../../compiler/model.ts'
import { fromRoot } from '../../shared/paths.ts'
import { type Html, markup } from '../html.ts'
import { asBytes, sizesOf } from '../sizes.ts'
import { headings, type Section, table, tag } from './parts.ts'

const sortable = (name: string): Html =>
  markup`<th scope="col" class="number"><button type="button" class="sort">${name}</button></th>`

/** The page sorts by `value`, from the greatest down. */
const numberCell = (value: number, content: Html | string | number = value): Html =>
  markup`<td class="number" data-value="${value}">${content}</td>`

function nameCell({ meta, module, source }: Plugin): Html {
  const tags = [
    source === 'builtin' && tag('built-in'),
    source === 'package' && tag('package'),
    meta.lazy && tag('lazy'),
    meta.only && tag(`${meta.only} only`),
    module.cut?.type === 'sliced' && tag('sliced'),
    module.isBroken && tag('has errors', 'error'),
  ]
  const description = meta.description && markup`<p>${meta.description}</p>`
  return markup`<th scope="row">${meta.name} <small>${meta.version}</small>${tags}${description}</th>`
}

export function pluginsOf(model: Model, config: Config): Section {
  const sizes = sizesOf(model.plugins, config)
  const largest = [...sizes.values()].reduce((most, { source }) => Math.max(most, source), 1)
  const bar = (bytes: number): Html => markup`<i class="bar" style="--share:${(bytes / largest).toFixed(3)}"></i>`
  const rows = Array.from(
    sizes,
    ([plugin, { source, data }], index) => markup`
      ${numberCell(-index, index + 1)}
      ${nameCell(plugin)}
      <td><code>${fromRoot(config.root, plugin.candidate.file)}</code></td>
      ${numberCell(plugin.module.extensions.length)}
      ${numberCell(data, asBytes(data))}
      ${numberCell(source, markup`${asBytes(source)}${bar(source)}`)}`,
  )
  const head = [sortable('Order'), ...headings('Plugin', 'File'), ...['Extensions', 'Data', 'Source'].map(sortable)]
  return { id: 'plugins', title: 'Plugins', total: rows.length, body: table(head, rows, 'No plugin was found.') }
}

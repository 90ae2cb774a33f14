import type { Config } from '../compiler/config.ts'
import { chainOf } from '../compiler/entries.ts'
import type { Entry, Model, Plugin } from '../compiler/model.ts'
import { groupBy } from '../shared/group.ts'
import { isRecord } from '../shared/json.ts'
import { fromRoot } from '../shared/paths.ts'
import { type Html, markup } from './html.ts'
import { graphOf } from './relations.ts'
import { asBytes, sizesOf } from './sizes.ts'

export interface Section {
  readonly id: string
  readonly title: string
  readonly total: number
  readonly body: Html
}

/** A browser lays out only the rows that show, so the rest wait for a search or for "Show more". */
const ROWS_AT_FIRST = 50
const SUMMARY_LENGTH = 110

function table(head: Html, rows: readonly Html[], whenEmpty: string): Html {
  if (rows.length === 0) return markup`<p class="empty">${whenEmpty}</p>`
  const body = rows.map((cells, index) =>
    index < ROWS_AT_FIRST ? markup`<tr>${cells}</tr>` : markup`<tr hidden>${cells}</tr>`,
  )
  return markup`<div class="card"><table data-page="${ROWS_AT_FIRST}"><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>
    <p class="status"><span></span> <button type="button" hidden>Show more</button></p>`
}

const headings = (...names: string[]): Html => markup`${names.map((name) => markup`<th scope="col">${name}</th>`)}`

const tag = (text: string, tone = ''): Html => markup` <span class="tag ${tone}">${text}</span>`

function dataCell(data: unknown): Html {
  const shown = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''))
  const text = isRecord(data)
    ? Object.entries(data)
        .map(([key, value]) => `${key}: ${shown(value)}`)
        .join(' · ')
    : shown(data)
  if (text.length <= SUMMARY_LENGTH) return markup`<td class="data">${text}</td>`
  return markup`<td class="data"><details><summary>${text.slice(0, SUMMARY_LENGTH)}</summary><pre>${JSON.stringify(data)}</pre></details></td>`
}

function extensionRow(entry: Entry): Html {
  const { id, plugin, extension } = entry
  const [, ...displaced] = chainOf(entry)
  const tags = displaced.map((each) => tag(`overrides ${each.plugin.meta.name}`, 'overrides'))
  return markup`<th scope="row"><code>${id}</code>${tags}</th><td>${extension.kind}</td><td>${plugin.meta.name}</td>${dataCell(extension.data)}`
}

function extensions({ tables }: Model): Section {
  const rows = [...tables.values()].flat().map(extensionRow)
  const choice = (value: string, label: string, size: number): Html =>
    markup`<label><input type="radio" name="kind" value="${value}" ${value === '' && 'checked'}>${label} <small>${size}</small></label>`
  const kinds = markup`<fieldset aria-label="Kind">${choice('', 'All', rows.length)}${Array.from(tables, ([kind, entries]) => choice(kind, kind, entries.length))}</fieldset>`
  const body = markup`${tables.size > 1 && kinds}${table(headings('Id', 'Kind', 'Plugin', 'Data'), rows, 'No plugin adds an extension.')}`
  return { id: 'extensions', title: 'Extensions', total: rows.length, body }
}

function relations(model: Model): Section {
  const graph = graphOf(model)
  const picture = markup`<ul class="legend"><li class="depends">depends on</li><li class="refers">refers to</li><li class="overrides">overrides</li></ul>
    <div class="card graph" data-graph="${JSON.stringify(graph)}"></div><p class="status"><span></span></p>`
  const body =
    graph.relations.length > 0
      ? picture
      : markup`<p class="empty">No plugin depends on, refers to or overrides another.</p>`
  return { id: 'relations', title: 'Relations', total: graph.relations.length, body }
}

function plugins(model: Model, config: Config): Section {
  const sizes = sizesOf(model.plugins, config)
  const largest = [...sizes.values()].reduce((most, { source }) => Math.max(most, source), 1)
  const sortable = (name: string, type = ''): Html =>
    markup`<th scope="col" class="${type}"><button type="button" class="sort">${name}</button></th>`

  function row(plugin: Plugin, index: number): Html {
    const { meta, module, candidate } = plugin
    const { source, data } = sizes.get(plugin)!
    const tags = [
      plugin.source !== 'local' && (plugin.source === 'builtin' ? 'built-in' : 'package'),
      meta.lazy && 'lazy',
      meta.only && `${meta.only} only`,
      module.cut?.type === 'sliced' && 'sliced',
    ]
    return markup`<td class="number" data-value="${-index}">${index + 1}</td>
      <th scope="row">${meta.name} <small>${meta.version}</small>${tags.map((text) => text && tag(text))}${module.isBroken && tag('has errors', 'error')}
      ${meta.description && markup`<p>${meta.description}</p>`}</th>
      <td><code>${fromRoot(config.root, candidate.file)}</code></td>
      <td class="number" data-value="${module.extensions.length}">${module.extensions.length}</td>
      <td class="number" data-value="${data}">${asBytes(data)}</td>
      <td class="number" data-value="${source}">${asBytes(source)}<i class="bar" style="--share:${(source / largest).toFixed(3)}"></i></td>`
  }

  const head = markup`${sortable('Order', 'number')}${headings('Plugin', 'File')}${['Extensions', 'Data', 'Source'].map((name) => sortable(name, 'number'))}`
  return {
    id: 'plugins',
    title: 'Plugins',
    total: sizes.size,
    body: table(head, model.plugins.map(row), 'No plugin was found.'),
  }
}

function hooks(model: Model, { contract }: Config): Section {
  const all = model.plugins.flatMap(({ meta, module }) => module.hooks.map((hook) => ({ ...hook, plugin: meta.name })))
  const byEvent = groupBy(all, ({ on }) => on)
  const rows = [...contract.events.values()].flatMap(({ name: event, role, subject }) => {
    const heading = markup`<th scope="row"><code>${event}</code>${tag(role)}</th>`
    const matches = (match?: readonly string[]): Html =>
      match ? markup`${subject} is <code>${match.join(' | ')}</code>` : markup`every call`
    return (
      byEvent
        .get(event)
        ?.map(
          ({ plugin, name, match }, index) =>
            markup`${heading}<td>${index + 1}</td><td>${plugin}</td><td><code>${name}</code></td><td class="data">${matches(match)}</td>`,
        ) ?? markup`${heading}<td colspan="4" class="data">No hook listens.</td>`
    )
  })
  const body = table(headings('Event', 'Order', 'Plugin', 'Hook', 'Runs on'), rows, 'The contract has no events.')
  return { id: 'hooks', title: 'Hooks', total: all.length, body }
}

function leftOut({ skipped }: Model): Section {
  const rows = skipped.map(({ what, reason }) => markup`<th scope="row"><code>${what}</code></th><td>${reason}</td>`)
  return {
    id: 'left-out',
    title: 'Left out',
    total: rows.length,
    body: table(headings('What', 'Why'), rows, 'Nothing was left out.'),
  }
}

export const sectionsOf = (model: Model, config: Config): Section[] => [
  extensions(model),
  relations(model),
  plugins(model, config),
  hooks(model, config),
  leftOut(model),
]

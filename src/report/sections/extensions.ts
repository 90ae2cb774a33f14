import { chainOf } from '../../compiler/entries.ts'
import type { Entry, Model } from '../../compiler/model.ts'
import { isRecord } from '../../shared/json.ts'
import { type Html, markup } from '../html.ts'
import { headings, type Section, table, tag } from './parts.ts'

const SUMMARY_LENGTH = 110

const shown = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''))

function dataOf(data: unknown): Html | string {
  const fields = isRecord(data) ? Object.entries(data).map(([key, value]) => `${key}: ${shown(value)}`) : [shown(data)]
  const text = fields.join(' · ')
  if (text.length <= SUMMARY_LENGTH) return text
  return markup`<details><summary>${text.slice(0, SUMMARY_LENGTH)}</summary><pre>${JSON.stringify(data)}</pre></details>`
}

function rowOf(entry: Entry): Html {
  const { id, plugin, extension } = entry
  const [, ...displaced] = chainOf(entry)
  const tags = displaced.map((each) => tag(`overrides ${each.plugin.meta.name}`, 'overrides'))
  return markup`
    <th scope="row"><code>${id}</code>${tags}</th>
    <td>${extension.kind}</td>
    <td>${plugin.meta.name}</td>
    <td class="data">${dataOf(extension.data)}</td>`
}

/** `''` stands for all kinds. */
const choiceOf = (kind: string, size: number): Html => markup`
  <label>
    <input type="radio" name="kind" value="${kind}" ${kind === '' && 'checked'}>${kind || 'All'} <small>${size}</small>
  </label>`

export function extensionsOf({ tables }: Model): Section {
  const rows = [...tables.values()].flat().map(rowOf)
  const choices = [choiceOf('', rows.length), ...Array.from(tables, ([kind, { length }]) => choiceOf(kind, length))]
  const body = markup`
    ${tables.size > 1 && markup`<fieldset aria-label="Kind">${choices}</fieldset>`}
    ${table(headings('Id', 'Kind', 'Plugin', 'Data'), rows, 'No plugin adds an extension.')}`
  return { id: 'extensions', title: 'Extensions', total: rows.length, body }
}

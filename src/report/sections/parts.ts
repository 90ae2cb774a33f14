import { type Html, markup } from '../html.ts'

export interface Section {
  readonly id: string
  readonly title: string
  readonly total: number
  readonly body: Html
}

/** A browser lays out only the rows that show, so the rest wait for a search or for "Show more". */
const ROWS_AT_FIRST = 50

export const remark = (text: string): Html => markup`<p class="remark">${text}</p>`

export const tag = (text: string, tone = ''): Html => markup` <span class="tag ${tone}">${text}</span>`

export const headings = (...names: string[]): Html[] => names.map((name) => markup`<th scope="col">${name}</th>`)

/** Each of `rows` is the cells of one. */
export function table(head: readonly Html[], rows: readonly Html[], whenEmpty: string): Html {
  if (rows.length === 0) return remark(whenEmpty)
  return markup`
    <div class="card">
      <table data-page="${ROWS_AT_FIRST}">
        <thead><tr>${head}</tr></thead>
        <tbody>${rows.map((cells, index) => markup`<tr${index >= ROWS_AT_FIRST && ' hidden'}>${cells}</tr>`)}</tbody>
      </table>
    </div>
    <p class="status"><span></span> <button type="button" hidden>Show more</button></p>`
}

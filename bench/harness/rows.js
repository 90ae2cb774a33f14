// A row is `{ label, unit, value, peer?, limit?, isHeadline? }`, and less is always better.
// A peer or a limit is `{ name, value }`.

/** Two figures this close are within the noise of a quiet machine. */
const LEVEL = 1.05

export const count = (number, noun) => `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`

const rounded = (value, maximumSignificantDigits = 3) => value.toLocaleString('en', { maximumSignificantDigits })

export const figure = (value, unit) => `${rounded(value)} ${unit}`

export function verdictOf({ value, peer, limit }) {
  if (limit) return value <= limit.value ? 'met' : `**missed**, ${rounded(value / limit.value)}× the limit`
  if (!peer) return ''
  if (peer.value > value * LEVEL) return `win, ${rounded(peer.value / value, 2)}×`
  return value > peer.value * LEVEL ? `**loss**, ${rounded(value / peer.value, 2)}×` : 'level'
}

function cellsOf(row) {
  const other = row.peer ?? row.limit
  const name = row.limit ? `limit: ${row.limit.name}` : (other?.name ?? '')
  return [row.label, figure(row.value, row.unit), name, other ? figure(other.value, row.unit) : '', verdictOf(row)]
}

const HEADINGS = ['Measure', 'Registry', 'Against', 'Its figure', 'Result']

export const markdownOf = (rows) =>
  [HEADINGS, ['---', '--:', '---', '--:', '---'], ...rows.map(cellsOf)]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n')

export function printRows(rows) {
  const lines = [HEADINGS, ...rows.map(cellsOf)].map((cells) => cells.map((cell) => cell.replaceAll(/[*`]/g, '')))
  const widths = HEADINGS.map((_, column) => Math.max(...lines.map((cells) => cells[column].length)))
  for (const cells of lines) {
    const padded = cells.map((cell, column) => cell[column % 2 ? 'padStart' : 'padEnd'](widths[column]))
    console.log(padded.join('  ').trimEnd())
  }
}

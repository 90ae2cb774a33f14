import { figure, verdictOf } from './rows.js'

const [WIDTH, MARGIN, LONGEST_BAR, BAR, GROUP] = [760, 20, 470, 16, 74]

// The chart paints its own background, so it stays readable where a page's theme is not the system's.
const STYLE = `
  svg { --paper: #fff; --ink: #1f2328; --ours: #0969da; --peer: #8c959f; font: 13px system-ui, sans-serif }
  @media (prefers-color-scheme: dark) { svg { --paper: #0d1117; --ink: #e6edf3; --ours: #4493f8; --peer: #6e7681 } }
  text { fill: var(--ink) }
  .title { font-weight: 600 }
  .paper { fill: var(--paper) }
  .ours { fill: var(--ours) }
  .peer { fill: var(--peer) }`

const plain = (text) => text.replaceAll(/[*`]/g, '').replaceAll('&', '&amp;').replaceAll('<', '&lt;')

function groupOf(row, index) {
  const { label, unit, value, peer } = row
  const bar = (className, y, name, length) => {
    const width = Math.max(1, Math.round((LONGEST_BAR * length) / Math.max(value, peer.value)))
    return `<rect class="${className}" y="${y}" width="${width}" height="${BAR}" rx="2"/>
    <text x="${width + 8}" y="${y + BAR - 3}">${figure(length, unit)} · ${plain(name)}</text>`
  }
  return `<g transform="translate(${MARGIN} ${MARGIN + 14 + index * GROUP})">
    <text class="title">${plain(label)}</text>
    <text class="title" x="${WIDTH - 2 * MARGIN}" text-anchor="end">${plain(verdictOf(row))}</text>
    ${bar('ours', 8, 'unplugin-registry', value)}
    ${bar('peer', 11 + BAR, peer.name, peer.value)}
  </g>`
}

/** A pair of bars for each row, each pair on its own scale. */
export function chartOf(rows) {
  const height = 2 * MARGIN + rows.length * GROUP
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">
  <title>unplugin-registry beside its peers</title>
  <style>${STYLE}
  </style>
  <rect class="paper" width="100%" height="100%" rx="8"/>
  ${rows.map(groupOf).join('\n  ')}
  <text x="${MARGIN}" y="${height - 14}">Shorter is better. Each pair has its own scale.</text>
</svg>
`
}

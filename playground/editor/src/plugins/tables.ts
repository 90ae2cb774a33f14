import type { Plugin } from 'virtual:plugins'

const TABLE = /^\|.*(?:\n\|.*)*/gm

const cellsOf = (line: string): string[] =>
  line
    .replace(/^\||\|\s*$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim())

function align(table: string): string {
  const rows = table.split('\n').map(cellsOf)
  const isRule = (cell: string) => /^:?-+:?$/.test(cell)
  const widths: number[] = []
  for (const row of rows)
    row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 3, isRule(cell) ? 0 : cell.length)))

  const stretch = (rule: string, width: number) => rule.replace(/-+/, '-'.repeat(width - rule.replace(/-+/, '').length))
  const lines = rows.map((row) =>
    widths.map((width, at) => (row.every(isRule) ? stretch(row[at] ?? '-', width) : (row[at] ?? '').padEnd(width))),
  )
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

export default {
  meta: {
    name: 'tables',
    namespace: 'tables',
    version: '1.0.0',
    apiVersion: 1,
    description: 'Lines up the columns of a table.',
  },
  commands: {
    align: {
      title: 'Align table',
      shortcut: 'Mod+Shift+F',
      run({ api }) {
        const caret = api.selection.start
        for (const { 0: table, index: start } of api.text.matchAll(TABLE)) {
          const end = start + table.length
          if (start <= caret && caret <= end) return api.replace({ start, end }, align(table))
        }
        api.notify('Put the caret in a table first.')
      },
    },
  },
} satisfies Plugin

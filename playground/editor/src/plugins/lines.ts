import type { Plugin } from 'virtual:plugins'
import type { Editor, EditorContext } from '../api.ts'

interface Options {
  numeric: boolean
}

function rewrite(editor: Editor, change: (lines: string[]) => Iterable<string>): void {
  const block = editor.selectedLines()
  const text = [...change(block.text.split('\n'))].join('\n')
  editor.replace(block, text)
  editor.select({ start: block.start, end: block.start + text.length })
}

function move(editor: Editor, direction: -1 | 1): void {
  const { start, end } = editor.selection
  const block = editor.selectedLines()
  const other = editor
    .lines()
    .find((line) => (direction < 0 ? line.end + 1 === block.start : line.start - 1 === block.end))
  if (!other) return
  const [upper, lower] = direction < 0 ? [other, block] : [block, other]
  editor.replace({ start: upper.start, end: lower.end }, `${lower.text}\n${upper.text}`)
  const shift = direction * (other.text.length + 1)
  editor.select({ start: start + shift, end: end + shift })
}

export default {
  meta: { name: 'lines', namespace: 'lines', version: '1.0.0', apiVersion: 1, description: 'Sorts and moves lines.' },
  options: {
    defaults: { numeric: true },
    schema: { type: 'object', properties: { numeric: { title: 'Sort 2 before 10', type: 'boolean' } } },
  },
  commands: {
    sort: {
      title: 'Sort lines',
      run: ({ api, options: { numeric } }: EditorContext<Options>) =>
        rewrite(api, (lines) => lines.sort(new Intl.Collator(undefined, { numeric }).compare)),
    },
    unique: { title: 'Remove repeated lines', run: ({ api }) => rewrite(api, (lines) => new Set(lines)) },
    up: { title: 'Move line up', shortcut: 'Alt+Up', run: ({ api }) => move(api, -1) },
    down: { title: 'Move line down', shortcut: 'Alt+Down', run: ({ api }) => move(api, 1) },
  },
} satisfies Plugin<Options>

import type { Editor, Passage } from './api.ts'
import { createNote, deleteNote, textarea } from './notebook.ts'
import { notify } from './ui/toast.ts'

const passage = (start: number, end: number): Passage => ({ start, end, text: textarea.value.slice(start, end) })

export const editor: Editor = {
  get text() {
    return textarea.value
  },
  get selection() {
    return passage(textarea.selectionStart, textarea.selectionEnd)
  },
  lines: () => [...textarea.value.matchAll(/^.*$/gm)].map(({ 0: text, index }) => passage(index, index + text.length)),
  selectedLines() {
    const { start, end } = editor.selection
    // A selection that ends with a line break leaves the next line out.
    const last = Math.max(start, end - 1)
    const lines = editor.lines().filter((line) => line.end >= start && line.start <= last)
    return passage(lines[0]!.start, lines.at(-1)!.end)
  },
  replace(span, text) {
    editor.select(span)
    // No other way to edit a textarea keeps its undo history.
    document.execCommand('insertText', false, text)
  },
  select({ start, end }) {
    textarea.setSelectionRange(start, end)
    textarea.focus()
  },
  createNote,
  deleteNote,
  notify,
}

import type { Plugin } from 'virtual:plugins'
import type { Editor, EditorContext } from '../api.ts'

interface Options {
  emphasis: '_' | '*'
}

/** Puts a mark on both sides of the selection, or takes it away. */
function toggleMark(editor: Editor, mark: string): void {
  const { start, end, text } = editor.selection
  const isMarked = editor.text.endsWith(mark, start) && editor.text.startsWith(mark, end)
  const shift = isMarked ? -mark.length : mark.length
  if (isMarked) editor.replace({ start: start + shift, end: end - shift }, text)
  else editor.replace({ start, end }, mark + text + mark)
  editor.select({ start: start + shift, end: end + shift })
}

export default {
  meta: {
    name: 'formatting',
    namespace: 'formatting',
    version: '1.0.0',
    apiVersion: 1,
    description: 'Bold, italic, code and headings.',
  },
  options: {
    defaults: { emphasis: '_' },
    schema: { type: 'object', properties: { emphasis: { title: 'Mark for italics', enum: ['_', '*'] } } },
  },
  commands: {
    bold: { title: 'Bold', shortcut: 'Mod+B', run: ({ api }) => toggleMark(api, '**') },
    italic: {
      title: 'Italic',
      shortcut: 'Mod+I',
      run: ({ api, options }: EditorContext<Options>) => toggleMark(api, options.emphasis),
    },
    code: { title: 'Code', shortcut: 'Mod+E', run: ({ api }) => toggleMark(api, '`') },
    heading: {
      title: 'Next heading level',
      shortcut: 'Mod+Alt+H',
      run({ api }) {
        const line = api.selectedLines()
        const [marks, hashes = ''] = /^(?:(#+) +)?/.exec(line.text)!
        api.replace(line, (hashes.length < 3 ? `${hashes}# ` : '') + line.text.slice(marks.length))
      },
    },
  },
} satisfies Plugin<Options>

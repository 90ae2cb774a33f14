import type { Plugin } from 'virtual:plugins'
import { h } from '../dom.ts'

export default {
  meta: { name: 'notes', description: 'Makes, deletes and downloads notes.' },
  commands: {
    new: { title: 'New note', shortcut: 'Mod+Alt+N', run: ({ api }) => api.createNote() },
    delete: {
      title: 'Delete note',
      run({ api }) {
        if (!api.text.trim() || confirm('Delete this note for good?')) api.deleteNote()
      },
    },
    download: {
      title: 'Download as Markdown',
      shortcut: 'Mod+S',
      run({ api }) {
        const name = /[\p{L}\p{N}][\p{L}\p{N} ]*/u.exec(api.text)?.[0].trim() ?? 'Untitled'
        h('a', { download: `${name}.md`, href: `data:text/markdown,${encodeURIComponent(api.text)}` }).click()
      },
    },
  },
} satisfies Plugin

import type { Plugin } from 'virtual:plugins'
import type { EditorContext } from '../api.ts'

interface Options {
  dateStyle: 'short' | 'medium' | 'long' | 'full'
  prompt: string
}

const today = ({ dateStyle }: Options): string => new Date().toLocaleDateString(undefined, { dateStyle })

export default {
  meta: {
    name: 'journal',
    namespace: 'journal',
    version: '1.0.0',
    apiVersion: 1,
    description: 'Dates, and a note for each day.',
  },
  options: {
    defaults: { dateStyle: 'long', prompt: 'What happened today?' },
    schema: {
      type: 'object',
      properties: {
        dateStyle: { title: 'Date style', enum: ['short', 'medium', 'long', 'full'] },
        prompt: { title: 'First heading of an entry', type: 'string', minLength: 1 },
      },
    },
  },
  commands: {
    date: {
      title: 'Insert today’s date',
      run: ({ api, options }: EditorContext<Options>) => api.replace(api.selection, today(options)),
    },
    entry: {
      title: 'New journal entry',
      shortcut: 'Mod+Alt+J',
      run: ({ api, options }: EditorContext<Options>) =>
        api.createNote(`# ${today(options)}\n\n## ${options.prompt}\n\n`),
    },
  },
} satisfies Plugin<Options>

import { code, data, defineConfig, fn, ref } from 'unplugin-registry'
import { z } from 'zod'
import type { Editor, EditorContext } from './src/api.ts'

const shortcut = z.string().regex(/^(Mod\+)?(Alt\+)?(Shift\+)?([A-Z\d]|Enter|Up|Down)$/, 'Write it like "Mod+Shift+X"')

export default defineConfig({
  name: 'notes',
  apiVersion: 1,
  api: code<Editor>(),
  builtins: ['./src/builtins/notes.ts'],
  kinds: {
    commands: {
      shape: {
        title: data(z.string()),
        // Two plugins that want the same keys fail the build.
        shortcut: data(shortcut, { optional: true, unique: true }),
        /** The panel that shows what the command did. */
        reveals: ref('panels', { optional: true }),
        run: fn<(context: EditorContext) => void>(),
      },
    },
    panels: {
      shape: {
        title: data(z.string()),
        /** An SVG path, drawn as a line on a grid of 24 by 24. */
        icon: data(z.string()),
        /** Called again after each edit. */
        render: fn<(context: EditorContext) => Node>(),
      },
    },
  },
})

import { readdir, readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import type { Plugin } from 'virtual:plugins'

export default {
  meta: { name: 'disk' },
  providers: {
    folder: {
      description: 'The files in a folder',
      async list(place) {
        const entries = await readdir(place, { withFileTypes: true })
        return entries.flatMap((entry) => (entry.isFile() ? entry.name : [])).sort()
      },
      size: async (place, name) => (await stat(join(place, name))).size,
      read: (place, name) => readFile(join(place, name), 'utf8'),
    },
  },
} satisfies Plugin

import type { Plugin } from 'virtual:plugins'

export default {
  meta: { name: 'search', namespace: 'search', version: '2.1.0', apiVersion: 1 },
  tools: {
    find: {
      description: 'Print the lines that hold a text',
      takes: ['text'],
      async run(shelf, text) {
        const found: string[] = []
        for (const name of await shelf.list()) {
          for (const [index, line] of (await shelf.read(name)).split(/\r?\n/).entries()) {
            if (line.toLowerCase().includes(text.toLowerCase())) found.push(`${name}:${index + 1}: ${line}`)
          }
        }
        return found
      },
    },
  },
} satisfies Plugin

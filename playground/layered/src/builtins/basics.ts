import type { Plugin } from 'virtual:plugins'

export default {
  meta: { name: 'basics' },
  tools: {
    list: {
      description: 'List the documents and their sizes',
      async run(shelf) {
        const names = await shelf.list()
        return Promise.all(names.map(async (name) => `${String(await shelf.size(name)).padStart(6)}  ${name}`))
      },
    },
    show: {
      description: 'Print a document',
      takes: ['name'],
      run: async (shelf, name) => [(await shelf.read(name)).trimEnd()],
    },
  },
} satisfies Plugin

import type { Plugin } from 'virtual:plugins'

export default {
  meta: { name: 'counting', namespace: 'counting', version: '1.0.0', apiVersion: 1 },
  tools: {
    count: {
      description: 'Count the words in each document',
      async run(shelf) {
        const wordsIn = async (name: string) => (await shelf.read(name)).match(/\p{L}\S*/gu)?.length ?? 0
        const names = await shelf.list()
        return Promise.all(names.map(async (name) => `${String(await wordsIn(name)).padStart(6)}  ${name}`))
      },
    },
  },
} satisfies Plugin

import { data, defineContract, fn, ref } from 'unplugin-registry'

const text = { type: 'string', minLength: 1 }

export const contract = defineContract({
  name: 'notes',
  apiVersion: 1,
  kinds: {
    commands: {
      shape: {
        title: data({ schema: text }),
        keywords: data({ schema: { type: 'array', items: text } }),
        priority: data({ schema: { type: 'integer', minimum: 0 }, default: 0 }),
        shortcut: data({ schema: text, optional: true, unique: true }),
        reveals: ref('panels', { optional: true }),
        run: fn(),
      },
    },
    panels: {
      shape: { title: data({ schema: text }), side: data({ schema: { enum: ['left', 'right'] } }), render: fn() },
    },
  },
})

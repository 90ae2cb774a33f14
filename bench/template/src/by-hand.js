// What a host without a registry does with its loaded plugins: it makes the contract's checks, and builds tables.
import * as z from 'zod'

const text = z.string().min(1)
const code = z.custom((value) => typeof value === 'function')

export const fields = { text, keywords: z.array(text), priority: z.int().min(0), side: z.enum(['left', 'right']) }

const command = z.strictObject({
  title: text,
  keywords: fields.keywords,
  priority: fields.priority.default(0),
  shortcut: text.optional(),
  reveals: text.optional(),
  run: code,
})

const schema = z.strictObject({
  meta: z.strictObject({ name: text, namespace: text, version: text, description: text, apiVersion: z.literal(1) }),
  commands: z.record(text, command),
  panels: z.record(text, z.strictObject({ title: text, side: fields.side, render: code })).default({}),
})

/** Takes each plugin's file and default export. */
export function tablesOf(modules) {
  const entries = { commands: new Map(), panels: new Map() }
  const claimed = new Set()
  function claim(what) {
    if (claimed.has(what)) throw new Error(`Two plugins claim the ${what}.`)
    claimed.add(what)
  }

  for (const [file, exported] of modules) {
    const plugin = schema.parse(typeof exported === 'function' ? exported() : exported)
    claim(`namespace ${plugin.meta.namespace}`)
    for (const kind in entries) {
      for (const [name, extension] of Object.entries(plugin[kind])) {
        const { run: _run, render: _render, ...data } = extension
        const id = `${plugin.meta.namespace}/${kind}/${name}`
        if (data.shortcut) claim(`shortcut ${data.shortcut}`)
        entries[kind].set(id, { id, file, data, extension })
      }
    }
  }
  for (const { id, data } of entries.commands.values()) {
    if (data.reveals && !entries.panels.has(data.reveals)) throw new Error(`${id} reveals no known panel.`)
  }

  const table = (map) => ({ list: () => [...map.values()], load: async (id) => map.get(id).extension })
  return { commands: table(entries.commands), panels: table(entries.panels) }
}

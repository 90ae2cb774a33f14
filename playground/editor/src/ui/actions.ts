import { commands, host, panels, type Id } from 'virtual:plugins'
import { showPanel } from './panels.ts'
import { report } from './toast.ts'

export interface Action {
  readonly title: string
  readonly plugin: string
  readonly shortcut?: string
  readonly run: () => void
}

async function runCommand(id: Id<'commands'>): Promise<void> {
  const { plugin, data } = commands.get(id)
  const command = await commands.load(id)
  command.run(host.context(plugin))
  if (data.reveals) showPanel(data.reveals)
}

/** Everything that the palette and the keyboard can do. Listing it loads no plugin. */
export const actions = (): Action[] => [
  ...commands.list().map(({ id, plugin, data }) => ({ ...data, plugin, run: () => void runCommand(id).catch(report) })),
  ...panels
    .list()
    .map(({ id, plugin, data }) => ({ title: `Show ${data.title.toLowerCase()}`, plugin, run: () => showPanel(id) })),
]

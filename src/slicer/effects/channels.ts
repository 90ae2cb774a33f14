import type { Binding } from '../outline.ts'
import { STATELESS_GLOBALS } from './builtins.ts'
import type { Module, Origin } from './modules.ts'

/**
 * A way for two pieces of code to affect each other. A binding is state that the project's own text shows. A string
 * names what can't be seen into: a package, the console, or all other globals, since any may be an alias of any other.
 */
export type Channel = Binding | string

export const CONSOLE = 'the console'
export const GLOBALS = 'the globals'

export const globalChannels = (names: Iterable<string>): Channel[] =>
  [...names].filter((name) => !STATELESS_GLOBALS.has(name)).map((name) => (name === 'console' ? CONSOLE : GLOBALS))

/** Everything that the code behind an imported name can reach. */
export function importChannels(importer: Module, name: Binding): Set<Channel> {
  const channels = new Set<Channel>()
  const seen = new Set<Binding | Module>()
  const queue: (Origin | undefined)[] = [{ module: importer, binding: name }]
  for (const origin of queue) {
    if (!origin || 'foreign' in origin) {
      channels.add(origin?.foreign ?? 'an unknown export')
      continue
    }
    const { module, binding } = origin
    if (seen.has(binding ?? module)) continue
    seen.add(binding ?? module)
    if (!binding) queue.push(...module.everyExport())
    else if (binding.imported) queue.push(module.originOf(binding.imported.from, binding.imported.name))
    else if (module.holdsState(binding)) channels.add(binding)
    for (const { name: mentioned } of binding?.items.flatMap(({ mentions }) => mentions) ?? []) {
      const next = module.outline.bindings.get(mentioned)
      if (next) queue.push({ module, binding: next })
      else for (const channel of globalChannels([mentioned])) channels.add(channel)
    }
  }
  return channels
}

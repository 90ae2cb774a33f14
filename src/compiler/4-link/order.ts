import * as report from '../../diagnostics/catalogue/link.ts'
import type { Problem } from '../../diagnostics/problem.ts'
import type { Plugin } from '../model.ts'

/** Each plugin that was never placed waits for another such, so following them must come round. */
function cyclesAmong(unplaced: readonly Plugin[]): Plugin[][] {
  const byName = new Map(unplaced.map((plugin) => [plugin.meta.name, plugin]))
  const visited = new Set<Plugin>()
  return unplaced.flatMap((start) => {
    const path: Plugin[] = []
    let current: Plugin | undefined = start
    while (current && !visited.has(current)) {
      visited.add(current)
      path.push(current)
      current = byName.get(current.after.find((name) => byName.has(name)) ?? '')
    }
    const from = current ? path.indexOf(current) : -1
    return from < 0 ? [] : [path.slice(from)]
  })
}

const MOST_STEPS_SHOWN = 10

function cycleProblem(cycle: readonly Plugin[]): Problem {
  const names = cycle.map(({ meta }) => meta.name)
  const [first, ...steps] = cycle.slice(0, MOST_STEPS_SHOWN).flatMap(({ meta }, index) => {
    const next = names[(index + 1) % names.length]
    const mention = [...meta.dependsOn, ...meta.optionalDependsOn].find(({ name }) => name === next)
    return mention ? { message: `${meta.name} needs ${next}`, at: mention.at } : []
  })
  return report.dependencyCycle({ names }, first?.at, steps)
}

/** Keeps the order, but for moving each plugin to just behind the last one that it needs. */
export function inDependencyOrder(plugins: readonly Plugin[], problems: Problem[]): Plugin[] {
  const placed = new Map<string, Plugin>()
  const waitingFor = new Map<string, { readonly plugin: Plugin; unmet: number }[]>()

  for (const plugin of plugins) {
    const unmet = plugin.after.filter((name) => !placed.has(name))
    const waiter = { plugin, unmet: unmet.length }
    for (const name of unmet) {
      const waiters = waitingFor.get(name)
      if (waiters) waiters.push(waiter)
      else waitingFor.set(name, [waiter])
    }
    const ready = unmet.length === 0 ? [plugin] : []
    for (const next of ready) {
      placed.set(next.meta.name, next)
      for (const other of waitingFor.get(next.meta.name) ?? []) if (--other.unmet === 0) ready.push(other.plugin)
    }
  }

  const unplaced = placed.size === plugins.length ? [] : plugins.filter(({ meta }) => !placed.has(meta.name))
  for (const cycle of cyclesAmong(unplaced)) problems.push(cycleProblem(cycle))
  return [...placed.values(), ...unplaced]
}

import * as report from '../../diagnostics/catalogue/link.ts'
import type { Span } from '../../shared/files.ts'
import { isRecord, type Json } from '../../shared/json.ts'
import { byCodePoint } from '../../shared/order.ts'
import type { Entry, Plugin } from '../model.ts'
import { configIdOf } from '../names.ts'
import { type Linking, neverMeet } from './linking.ts'

const sortingKeys = (_key: string, value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => byCodePoint(a, b))) : value

const canonical = (value: Json): string =>
  typeof value === 'object' ? JSON.stringify(value, sortingKeys) : JSON.stringify(value)

/** An extension that was overridden has given up its claims. */
export function checkUniqueValues(entries: readonly Entry[], { problems }: Linking): void {
  const holders = new Map<string, { readonly entry: Entry; readonly at: Span }>()
  for (const entry of entries) {
    for (const { field, value, at } of entry.extension.claims ?? []) {
      const key = `${field} ${canonical(value)}`
      const first = holders.get(key)
      if (!first) holders.set(key, { entry, at })
      else if (!neverMeet(first.entry.plugin, entry.plugin)) {
        const details = { field, value, first: first.entry.id, second: entry.id }
        problems.push(report.duplicateValue(details, at, [{ message: 'first used here', at: first.at }]))
      }
    }
  }
}

/** Built-ins' shared configs have bare ids, and any two may differ only by case. */
export function checkConfigIds(plugins: readonly Plugin[], { problems }: Linking): void {
  const holders = new Map<string, { readonly id: string; readonly plugin: string; readonly at: Span }>()
  for (const { meta, module } of plugins) {
    for (const { name, at } of module.configs) {
      const id = configIdOf(meta.namespace, name)
      const first = holders.get(id.toLowerCase())
      if (!first) holders.set(id.toLowerCase(), { id, plugin: meta.name, at })
      else {
        const names = { id, firstId: first.id, first: first.plugin, second: meta.name, canOverride: false }
        problems.push(report.duplicateId(names, at, [{ message: 'first claimed here', at: first.at }]))
      }
    }
  }
}

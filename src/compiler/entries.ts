import type { Entry } from './model.ts'

/** An entry, then each one that it displaced. */
export function* chainOf(entry: Entry): Generator<Entry> {
  for (let link: Entry | undefined = entry; link; link = link.overridden) yield link
}

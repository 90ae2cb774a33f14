import type { Json, JsonObject } from '../shared/json.ts'
import type { Entry, Extension } from './model.ts'

/** An entry, then each one that it displaced. */
export function* chainOf(entry: Entry): Generator<Entry> {
  for (let link: Entry | undefined = entry; link; link = link.overridden) yield link
}

/** What the author wrote, where that differs from `data`. A loaded extension is compared with it. */
export const writtenOf = ({ data, defaulted, written }: Extension): Json | undefined =>
  written === undefined && defaulted
    ? Object.fromEntries(Object.entries(data as JsonObject).filter(([field]) => !defaulted.includes(field)))
    : written

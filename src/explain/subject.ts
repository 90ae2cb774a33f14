import type { Config } from '../compiler/config.ts'
import type { Model } from '../compiler/model.ts'
import type { Side } from '../contract/events.ts'
import type { Diagnostic } from '../diagnostics/diagnostic.ts'
import type { Span } from '../shared/files.ts'

export interface Fact {
  readonly label: string
  readonly text: string
}

export interface Explanation {
  readonly type: 'extension' | 'plugin' | 'config' | 'file' | 'absent'
  readonly name: string
  /** Whether it is part of the registry. */
  readonly isPresent: boolean
  readonly facts: readonly Fact[]
}

/** A registry to ask about. Its build may have failed. */
export interface Subject {
  readonly config: Config
  readonly model: Model
  readonly diagnostics: readonly Diagnostic[]
  /** Each side's own model, where `model` is of both and they differ. */
  readonly sides: readonly { readonly side: Side; readonly model: Model }[]
  /** `file:line:column` */
  readonly placeOf: (at: Span) => string
}

/** One fact for each text that is there. */
export const facts = (label: string, ...texts: readonly (string | undefined | false)[]): Fact[] =>
  texts.flatMap((text) => (text ? { label, text } : []))

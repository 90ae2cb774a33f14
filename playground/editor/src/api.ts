import type { Context } from 'unplugin-registry'

/** Offsets into the note's text. */
export interface Span {
  readonly start: number
  readonly end: number
}

export interface Passage extends Span {
  readonly text: string
}

/** All that a plugin can do to the editor. */
export interface Editor {
  readonly text: string
  readonly selection: Passage
  /** Every line of the note, without its line break. */
  lines(): Passage[]
  /** The whole of each line that the selection touches. */
  selectedLines(): Passage
  /** One step that can be undone. The caret ends up after the new text. */
  replace(span: Span, text: string): void
  select(span: Span): void
  createNote(text?: string): void
  deleteNote(): void
  notify(message: string): void
}

export type EditorContext<Options = any> = Context<Editor, Options>

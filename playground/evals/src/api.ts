import { z } from 'zod'

/** What a manifest says beside an extension's `type`. Paths in it are relative to the working folder. */
export type Settings = Readonly<Record<string, any>>

export const Case = z.object({ prompt: z.string(), expected: z.string() })
export type Case = z.infer<typeof Case>

export const Judgement = z.object({ pass: z.boolean(), reason: z.string().optional() })
export type Judgement = z.infer<typeof Judgement>

export interface Result extends Case {
  readonly answer: string
  /** One for each judge of the manifest, in its order. */
  readonly judgements: readonly Judgement[]
}

export interface Run {
  readonly name: string
  /** The hash of the resolved manifest. */
  readonly identity: string
  readonly results: readonly Result[]
  readonly scores: Readonly<Record<string, number>>
}

import { z } from 'zod'

/** Every path is relative to the working folder, with forward slashes. */
export interface Project {
  readonly files: readonly string[]
  read(file: string): string
}

/** `from` depends on `to`, which is a path or a glob. */
export const Edge = z.strictObject({ from: z.string().min(1), to: z.string().min(1) })
export type Edge = z.infer<typeof Edge>

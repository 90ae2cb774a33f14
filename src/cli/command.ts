import type { Side } from '../contract/events.ts'
import { suggest } from '../shared/suggest.ts'
import { quote } from '../shared/text.ts'
import type { Terminal } from './terminal.ts'

export interface Flag {
  /** What its value stands for, as `dir` in `--out <dir>`. Without one, it is a switch. */
  readonly value?: string
  readonly help: string
}

/** One use of a command. */
export interface Call {
  readonly positionals: readonly string[]
  readonly flags: Readonly<Record<string, string | boolean | undefined>>
  /** `--root`, or the current folder. A real path. */
  readonly root: string
  readonly side?: Side
  readonly json: boolean
  readonly terminal: Terminal
}

export interface Command {
  /** As help shows them: `<needed>`, `[optional]`, `[several…]`. A call with too few or too many is refused. */
  readonly positionals?: readonly string[]
  /** Beside those that every command takes. */
  readonly flags?: Readonly<Record<string, Flag>>
  /** Each is what follows `unplugin-registry`. */
  readonly examples: readonly string[]
  /** Gives the exit code: 0 if all is well, 1 if errors were found. */
  run(call: Call): Promise<number>
}

/** A wrong call: exit 2, with the message and no stack. */
export class UsageError extends Error {}

export function unknownWord(what: string, name: string, known: Iterable<string>): UsageError {
  const suggestion = suggest(name, known)
  return new UsageError(`Unknown ${what} ${quote(name)}.${suggestion ? ` Did you mean ${quote(suggestion)}?` : ''}`)
}

export const CONTRACT_FLAG: Flag = { value: 'specifier', help: "Use a host's published contract, and no config" }

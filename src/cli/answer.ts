import type { Build } from '../project/build.ts'
import type { Call } from './command.ts'
import { builderFor } from './project.ts'

interface Answer {
  readonly text: string
  /** Whether it follows from this one build, and is all that the command prints. */
  readonly isRepeatable: boolean
}

/**
 * Prints what a command makes of the build, or what it made of it last time if nothing has changed. `answer` gives
 * nothing once it has reported errors. Gives the exit code.
 */
export async function printAnswer(
  call: Call,
  name: string,
  answer: (build: Build) => Promise<Answer | undefined>,
): Promise<number> {
  const { terminal, positionals, flags } = call
  const request = { name, details: [positionals, flags, terminal.isInteractive, terminal.hasColor] }
  const builder = await builderFor(call)
  let output = await builder.recall(request)
  if (!output) {
    const made = await answer(await builder.build())
    if (!made) return 1
    output = Buffer.from(`${made.text}\n`)
    if (made.isRepeatable) builder.remember(request, output)
  }
  terminal.write(output)
  return 0
}

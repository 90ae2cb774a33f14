import { type Command, UsageError } from '../command.ts'

export default {
  examples: [],
  run: () => Promise.reject(new UsageError('This command is not written yet.')),
} satisfies Command

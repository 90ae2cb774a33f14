import { keyPath, quote } from '../../shared/text.ts'
import { defineProblem } from '../problem.ts'

export const fileExists = defineProblem<{ path: string }>('cannot-scaffold', {
  message: ({ path }) => `${quote(path)} is there already, so nothing was written.`,
  hint: () => 'Choose another name.',
})

export const nameTaken = defineProblem<{ what: 'name' | 'namespace'; name: string }>('cannot-scaffold', {
  message: ({ what, name }) => `There is a plugin with the ${what} ${quote(name)} already, so nothing was written.`,
  hint: () => 'Choose another name.',
})

export const noFolder = defineProblem('cannot-scaffold', {
  message: () =>
    'There is no plugin folder to write to: `dirs` has none that is a plain path and needs no acknowledging.',
  hint: () => 'Add one to `dirs`, or pass --package.',
})

export const hostHasNoName = defineProblem('cannot-scaffold', {
  message: () => 'The contract has no `name`, so a package could not offer itself to this host.',
  hint: () => "Add the host's `name` to the contract.",
})

export const brokenSchema = defineProblem<{ path: readonly string[]; reason: string }>('cannot-scaffold', {
  message: ({ path, reason }) => `The JSON Schema of ${keyPath(path)} is broken (${reason}), so nothing was written.`,
  hint: () => "Correct the schema in the host's contract.",
})

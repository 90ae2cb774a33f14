import { quote } from '../../shared/text.ts'
import { defineProblem } from '../problem.ts'

const USE_THE_HOST = 'Use what the host hands to plugins in its place.'

export const forbiddenImport = defineProblem<{ specifier: string; rule: string }>('forbidden', {
  message: ({ specifier, rule }) =>
    `Plugins may not import ${quote(specifier)}${specifier === rule ? '' : `, as the contract forbids ${quote(rule)}`}.`,
  hint: () => `Remove the import. ${USE_THE_HOST}`,
})

export const forbiddenGlobal = defineProblem<{ rule: string }>('forbidden', {
  message: ({ rule }) => `Plugins may not use the global ${quote(rule)}.`,
  hint: () => USE_THE_HOST,
})

export const computedImport = defineProblem('forbidden', {
  message: () => 'Plugins may not import a computed name, since it could be one that the contract forbids.',
  hint: () => 'Write the name of each module as a string.',
})

export const unseen = defineProblem('forbidden', {
  message: () =>
    'A plugin imports this file, which is too large or cannot be opened, so it could hide what the contract forbids.',
  hint: () => 'Remove the import, or make the file readable.',
})

import { quote } from '../../shared/text.ts'
import { defineProblem } from '../problem.ts'

export const unknownSubject = defineProblem<{ specifier: string; nearest?: string }>('plugin-not-found', {
  message: ({ specifier }) => `${quote(specifier)} is no file, package or name of a plugin that could be tried.`,
  hint: ({ nearest }) =>
    nearest ? `Did you mean ${quote(nearest)}?` : 'Check the spelling, and that the plugin is not left out.',
})

export const nothingToTry = defineProblem('plugin-not-found', {
  message: () => 'There is no plugin to try.',
  hint: () => 'Name one, or offer it under "pluginEntries" in package.json.',
})

import { quote } from '../../shared/text.ts'
import { defineProblem } from '../problem.ts'

export const runsAtStart = defineProblem<{ setting: string }>('not-lazy', {
  severity: 'warning',
  message: ({ setting }) => `With ${setting}, the code of every plugin runs when the bundle starts.`,
  hint: ({ setting }) => `Remove ${setting}, and write the output to a folder.`,
})

export const importsAtStart = defineProblem<{ fix: string }>('not-lazy', {
  severity: 'warning',
  message: () => 'The bundle is one ES module, so what plugins import from outside it is loaded when it starts.',
  hint: ({ fix }) => fix,
})

export const unknownModule = defineProblem<{ specifier: string; id: string; nearest?: string }>('unknown-key', {
  message: ({ specifier }) => `There is no module ${quote(specifier)}: the contract has no such kind.`,
  hint: ({ id, nearest }) =>
    nearest ? `Did you mean ${quote(nearest)}?` : `Import from ${quote(id)}, or add the kind to the config's "kinds".`,
})

export const needsRestart = defineProblem<{ change: string }>('invalid-config', {
  message: ({ change }) => `The config ${change}, and this bundler fixes what a plugin may handle when it starts.`,
  hint: () => 'Start the build again.',
})

export const sharedId = defineProblem<{ id: string }>('invalid-config', {
  message: ({ id }) => `Two registries in this build have the id ${quote(id)}, so one would hide the other.`,
  hint: () => 'Give one of them another "id", or add the bundler plugin only once.',
})

export const compiledWhole = defineProblem<{ file: string }>('cannot-split', {
  message: ({ file }) =>
    `Another plugin or loader compiled ${quote(file)} from the disk, so the client would get its server-only parts.`,
  hint: () =>
    'Put `registry()` before it, or have it leave this file alone. Or make a plugin for each side, each marked with `meta.only`.',
})

export const cutTwoWays = defineProblem<{ file: string; ids: readonly string[] }>('cannot-split', {
  message: ({ file, ids }) =>
    `The registries ${ids.map((id) => quote(id)).join(' and ')} both have the plugin ${quote(file)}, and don't cut it alike.`,
  hint: () => 'Give both the same "split", "only" and "eager" settings, or give each its own plugin file.',
})

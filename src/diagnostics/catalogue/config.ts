import { keyPath, quote, quoteAll } from '../../shared/text.ts'
import { defineProblem, type Problem } from '../problem.ts'
import { didYouMean } from './wording.ts'

interface BadKey {
  readonly path: readonly (string | number)[]
  readonly complaint: string
  readonly hint?: string
}

const keyProblem = defineProblem<BadKey>('invalid-config', {
  message: ({ path, complaint }) =>
    path.length > 0 ? `In the config, ${keyPath(path)} ${complaint}.` : `The config ${complaint}.`,
  hint: ({ hint }) => hint ?? 'Correct it in the config.',
})

export const badKey = (fault: BadKey): Problem => ({ ...keyProblem(fault), configKey: fault.path })

export const noFile = defineProblem<{ path?: string }>('invalid-config', {
  message: ({ path }) =>
    path
      ? `The config file ${quote(path)} is missing.`
      : 'There is no registry.config.ts (or .mts, .js, .mjs) in the root.',
  hint: () => 'Write one with `unplugin-registry init`. A config that is passed inline reaches the bundler alone.',
})

export const severalFiles = defineProblem<{ files: readonly string[] }>('invalid-config', {
  message: ({ files }) => `There is more than one config file: ${quoteAll(files)}.`,
  hint: () => 'Keep just one. If tsc wrote the other, delete it, and keep tsc from emitting the config.',
})

export const fileAndInline = defineProblem<{ file: string; keys: readonly string[] }>('invalid-config', {
  message: ({ file, keys }) =>
    `The config is in ${quote(file)}, but the bundler plugin was given ${quoteAll(keys)} too.`,
  hint: () => 'Move those keys to the file. Beside one, the plugin takes only "config", "root" and "side".',
})

export const doesNotLoad = defineProblem<{ error: string }>('invalid-config', {
  message: ({ error }) => `The config could not be loaded: ${error}`,
  hint: () => 'The config is run as a module. Fix the error in it, or in what it imports.',
})

export const noExport = defineProblem('invalid-config', {
  message: () => "The config file's default export is not an object.",
  hint: () => 'Write `export default defineConfig({ apiVersion: 1, kinds: { … } })`.',
})

export const NAME_THE_SIDE =
  "Pass { side: 'server' } or { side: 'client' } to the bundler plugin, or --side to the command. The target names no side, or not the config's."

export const sideNeeded = defineProblem<{ plugin: string; only: string }>('invalid-config', {
  message: ({ plugin, only }) =>
    `Plugin ${quote(plugin)} is ${only}-only, and it is unclear which side this build is for.`,
  hint: () => NAME_THE_SIDE,
})

export const unknownName = (path: readonly string[], what: string, name: string, known: Iterable<string>): Problem => ({
  ...keyProblem({
    path,
    complaint: `names ${quote(name)}, but there is no such ${what}`,
    hint: didYouMean(name, known) ?? 'Remove it. `unplugin-registry list` shows what there is.',
  }),
  configKey: [...path, name],
})

export const noContract = defineProblem<{ specifier: string }>('invalid-config', {
  message: ({ specifier }) => `The contract ${quote(specifier)} cannot be found.`,
  hint: () => "Install the host's package, or give the path to its contract.",
})

export const notAContract = defineProblem<{ specifier: string }>('invalid-config', {
  message: ({ specifier }) => `${quote(specifier)} exports no contract.`,
  hint: () => 'Name the module whose default export, or whose export "contract", was made by defineContract.',
})

export const offersNothing = defineProblem<{ host: string }>('plugin-not-found', {
  message: ({ host }) => `This package's "pluginEntries" offer nothing to the host ${quote(host)}.`,
  hint: ({ host }) => `Add ${quote(host)}: "." to them.`,
})

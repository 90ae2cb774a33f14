import { quote, quoteAll } from '../../shared/text.ts'
import { defineProblem } from '../problem.ts'
import { sentence } from './wording.ts'

export const missingModule = defineProblem<{ from: string; isPath: boolean }>('plugin-not-found', {
  message: ({ from }) => `The config names the plugin ${quote(from)}, which cannot be found.`,
  hint: ({ isPath }) =>
    isPath
      ? 'Correct the path, which is relative to the root, or remove it.'
      : 'Install the package, and see that it exports this path.',
})

export const notAScript = defineProblem<{ from: string }>('plugin-not-found', {
  message: ({ from }) => `The config names the plugin ${quote(from)}, which is not a script.`,
  hint: () => 'Name a JavaScript or TypeScript module.',
})

export const missingFolder = defineProblem<{ path: string; isFile: boolean }>('plugin-not-found', {
  message: ({ path, isFile }) =>
    `The plugin folder ${quote(path)} is ${isFile ? 'not a folder that can be read' : 'missing'}.`,
  hint: ({ path, isFile }) =>
    isFile
      ? 'A single file goes in "plugins".'
      : `Create it, correct the path, or write { path: ${quote(path)}, optional: true }.`,
})

export const brokenEntry = defineProblem<{ path: string }>('plugin-not-found', {
  message: ({ path }) => `${quote(path)} cannot be opened: it may be a link that leads nowhere, or in a circle.`,
  hint: () => 'Repair or remove it, or start its name with "_" to have it skipped.',
})

export const folderLikeAFile = defineProblem<{ path: string }>('plugin-not-found', {
  message: ({ path }) => `${quote(path)} is named like a script, but is a folder with no index file.`,
  hint: () => 'Put the plugin in an index file there, or start the name with "_" to have it skipped.',
})

export const severalIndexes = defineProblem<{ folder: string; names: readonly string[] }>('duplicate-plugin', {
  message: ({ folder, names }) => `The folder ${quote(folder)} has more than one index file: ${quoteAll(names)}.`,
  hint: () => 'Keep just one.',
})

export const skippedFolder = defineProblem<{ folder: string }>('skipped-folder', {
  severity: 'warning',
  message: ({ folder }) => `The folder ${quote(folder)} has no index file, so nothing in it is a plugin.`,
  hint: () => 'Add an index file, list the folder in "dirs", or start its name with "_".',
})

export const brokenManifest = defineProblem<{ name?: string; error: string }>('invalid-package', {
  message: ({ name, error }) =>
    sentence(`The package.json of ${name ? quote(name) : 'the project'} does not parse: ${error}`),
  hint: ({ name }) =>
    `${name ? 'Reinstall the package' : 'Repair it'}. Until then, there is no telling which plugins are offered.`,
})

export const malformedEntries = defineProblem<{ name: string; host: string }>('invalid-package', {
  message: ({ name }) => `The package ${quote(name)} has malformed "pluginEntries".`,
  hint: ({ host }) => `Its author should write { ${quote(host)}: "." }, with an export subpath or a list of them.`,
})

export const notInstalled = defineProblem<{ name: string }>('plugin-not-found', {
  message: ({ name }) => `The package ${quote(name)} is a dependency and offers plugins, but is not installed.`,
  hint: () => 'Install it, or remove it from package.json.',
})

const untilFixed = (name: string): string => `Until then, uninstall it, or add ${quote(name)} to disable.plugins.`

export const missingEntry = defineProblem<{ name: string; subpath: string; reason: string }>('plugin-not-found', {
  message: ({ name, subpath, reason }) =>
    sentence(`The package ${quote(name)} offers the plugin ${quote(subpath)}, which can't be imported: ${reason}`),
  hint: ({ name }) => `Its author should build it, and list it in "exports" and "files". ${untilFixed(name)}`,
})

export const entryOutside = defineProblem<{ name: string; subpath: string }>('invalid-package', {
  message: ({ name, subpath }) =>
    `The package ${quote(name)} offers the plugin ${quote(subpath)}, which lies outside it.`,
  hint: ({ name }) => `Its author should offer one of the package's own files. ${untilFixed(name)}`,
})

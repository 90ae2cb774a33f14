import { chainOf } from '../compiler/entries.ts'
import type { Cut, Entry, Layer, Plugin, PluginModule } from '../compiler/model.ts'
import { configIdOf } from '../compiler/names.ts'
import { fromRoot } from '../shared/paths.ts'
import { type Explanation, type Fact, facts, type Subject } from './subject.ts'

const LAYERS: Record<Layer, string> = {
  builtins: 'the contract lists it in "builtins"',
  dirs: 'it is in a folder of "dirs"',
  plugins: 'the config lists it in "plugins"',
  packages: 'its package offers it through "pluginEntries"',
  after: 'it is in a folder of "after"',
}

const allEntries = ({ model }: Subject): Entry[] => [...model.tables.values()].flat()

export const problemsIn = (file: string, { config, diagnostics }: Subject): Fact[] =>
  diagnostics
    .filter((diagnostic) => diagnostic.file === fromRoot(config.root, file))
    .map(({ severity, code, message, line }) => ({ label: severity, text: `${code}, line ${line}: ${message}` }))

function referrersOf({ id, extension }: Entry, subject: Subject): string[] {
  const holders = [
    ...allEntries(subject).flatMap((entry) =>
      [...chainOf(entry)].map((link) => ({ name: link.id, references: link.extension.references })),
    ),
    ...subject.model.plugins.flatMap(({ meta, module }) =>
      module.configs.map(({ name, references }) => ({ name: configIdOf(meta.namespace, name), references })),
    ),
  ]
  return holders.flatMap(({ name, references = [] }) =>
    references
      .filter((each) => each.kind === extension.kind && each.name === id)
      .map(({ at }) => `${name}, at ${subject.placeOf(at)}`),
  )
}

const NOT_THERE = facts('left out', 'it belongs to the other side')

/** A plugin is cut for one side at a time. */
function onEachSide({ meta, module }: Plugin, { sides }: Subject, factsOf: (module: PluginModule) => Fact[]): Fact[] {
  if (sides.length === 0) return factsOf(module)
  return sides.flatMap(({ side, model }) => {
    const there = model.plugins.find((other) => other.meta.name === meta.name)
    return (there ? factsOf(there.module) : NOT_THERE).map(({ label, text }) => ({ label: `${side}: ${label}`, text }))
  })
}

export function explainEntry(entry: Entry, subject: Subject): Explanation {
  const { id, plugin, extension } = entry
  const [, ...displaced] = chainOf(entry)
  const capabilities = Object.entries(extension.capabilities ?? {}).filter(([, has]) => has)
  return {
    type: 'extension',
    name: id,
    isPresent: true,
    facts: [
      ...facts('kind', extension.kind),
      ...facts('from', `the plugin ${plugin.meta.name}, at ${subject.placeOf(extension.at)}`),
      ...facts('data', JSON.stringify(extension.data)),
      ...facts('capabilities', capabilities.map(([name]) => name).join(', ')),
      ...facts(
        'overrides',
        ...displaced.map((link) => `that of ${link.plugin.meta.name}, at ${subject.placeOf(link.extension.at)}`),
      ),
      ...facts('refers to', ...(extension.references ?? []).map(({ name }) => name)),
      ...facts('referred to by', ...referrersOf(entry, subject)),
      ...onEachSide(plugin, subject, ({ cut, extensions }) => {
        if (!extensions.some(({ kind, name }) => kind === extension.kind && name === extension.name)) return NOT_THERE
        return facts(
          'loads',
          cut?.type === 'sliced' ? `the slice ${cut.parts[`${extension.kind}/${extension.name}`]}` : 'its whole plugin',
        )
      }),
    ],
  }
}

function cutFacts(cut: Cut | undefined, { placeOf }: Subject): Fact[] {
  if (!cut) return facts('stays whole', 'nothing asks for a cut')
  if (cut.type === 'whole') return facts('stays whole', cut.at ? `${cut.reason}, at ${placeOf(cut.at)}` : cut.reason)
  const parts = Object.entries(cut.parts)
  const held = (slice: string): string => parts.flatMap(([part, name]) => (name === slice ? part : [])).join(', ')
  return facts('slice', ...cut.slices.map(({ name }) => `${name}: ${held(name) || 'what others share'}`))
}

function extensionFacts(plugin: Plugin, subject: Subject): Fact[] {
  return allEntries(subject).flatMap((entry) =>
    [...chainOf(entry)]
      .filter((link) => link.plugin === plugin)
      .map((link) => ({
        label: link.overridden ? 'overrides' : 'adds',
        text: `${link.id} (${link.extension.kind})${link === entry ? '' : `, overridden by ${entry.plugin.meta.name}`}`,
      })),
  )
}

export function explainPlugin(plugin: Plugin, subject: Subject): Explanation {
  const { config, model } = subject
  const { candidate, meta, module, after, options } = plugin
  const skips = model.skipped.filter(({ file }) => file === candidate.file)
  return {
    type: 'plugin',
    name: meta.name,
    isPresent: true,
    facts: [
      ...facts('description', meta.description),
      ...facts('version', meta.version),
      ...facts('file', fromRoot(config.root, candidate.file)),
      ...facts('re-exports', module.origin !== candidate.file && fromRoot(config.root, module.origin)),
      ...facts('found as', LAYERS[candidate.layer]),
      ...facts('order', `${model.plugins.indexOf(plugin) + 1} of ${model.plugins.length}`),
      ...facts('comes after', after.join(', ')),
      ...facts(
        'needed by',
        model.plugins.flatMap((other) => (other.after.includes(meta.name) ? other.meta.name : [])).join(', '),
      ),
      ...extensionFacts(plugin, subject),
      ...facts('adds', ...module.configs.map(({ name }) => configIdOf(meta.namespace, name))),
      ...facts('hooks into', ...module.hooks.map(({ on, match }) => (match ? `${on}, for ${match.join('|')}` : on))),
      ...facts('lifecycle', module.lifecycle.join(', ')),
      ...facts('options', Object.keys(options).length > 0 && JSON.stringify(options)),
      ...facts('left out', ...skips.map(({ what, reason }) => `${what}: ${reason}`)),
      ...onEachSide(plugin, subject, ({ cut }) => cutFacts(cut, subject)),
      ...problemsIn(candidate.file, subject),
    ],
  }
}

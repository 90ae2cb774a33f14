import { chainOf } from '../compiler/entries.ts'
import type { Skip } from '../compiler/model.ts'
import { configIdOf, idOf } from '../compiler/names.ts'
import { fromRoot, isInside } from '../shared/paths.ts'
import { suggest } from '../shared/suggest.ts'
import { explainEntry, explainPlugin, problemsIn } from './present.ts'
import { type Explanation, type Fact, facts, type Subject } from './subject.ts'

const absent = (name: string, why: readonly Fact[]): Explanation => ({
  type: 'absent',
  name,
  isPresent: false,
  facts: why,
})

function explainSkip({ what, reason, file }: Skip, asked: string, { config }: Subject): Explanation {
  const path = file && fromRoot(config.root, file)
  return absent(asked, [
    ...facts('left out', what === asked ? reason : `${what}: ${reason}`),
    ...facts('file', path !== what && path),
  ])
}

function byName(name: string, subject: Subject): Explanation[] {
  const { model, config, placeOf } = subject
  const entries = [...model.tables.values()].flat()
  const overriding = entries
    .flatMap((entry) => [...chainOf(entry)])
    .filter(({ plugin, extension, id }) => {
      const kind = config.contract.kinds.get(extension.kind)!
      return extension.overrides && id !== name && idOf(kind, plugin.meta.namespace, extension.name) === name
    })
  return [
    ...entries.filter(({ id }) => id === name).map((entry) => explainEntry(entry, subject)),
    ...model.plugins
      .filter(({ meta, candidate }) => meta.name === name || candidate.specifier === name)
      .map((plugin) => explainPlugin(plugin, subject)),
    ...model.plugins.flatMap(({ meta, module }) =>
      module.configs
        .filter((each) => configIdOf(meta.namespace, each.name) === name)
        .map(({ at, data }): Explanation => ({
          type: 'config',
          name,
          isPresent: true,
          facts: [
            ...facts('from', `the plugin ${meta.name}, at ${placeOf(at)}`),
            ...facts('data', JSON.stringify(data)),
          ],
        })),
    ),
    ...overriding.map(({ id }) => absent(name, facts('has no id', `it overrides ${id}, and goes by that`))),
    ...model.skipped
      .filter(({ what, ids, module }) => what === name || ids?.includes(name) || module?.partial?.names.includes(name))
      .map((skip) => explainSkip(skip, name, subject)),
  ]
}

function byFile(file: string, subject: Subject): Explanation[] {
  const { model, config } = subject
  const name = fromRoot(config.root, file)
  const plugins = model.plugins.filter(
    ({ candidate }) => candidate.file === file || candidate.file.startsWith(`${file}/index.`),
  )
  if (plugins.length > 0) return plugins.map((plugin) => explainPlugin(plugin, subject))

  const users = model.plugins.filter(({ module }) => module.origin === file || module.files.includes(file))
  const use = facts('imported by', users.map(({ meta }) => meta.name).join(', '))
  const skip = model.skipped.find(
    (each) => each.file && (each.file === file || isInside(each.file, file) || each.file.startsWith(`${file}/index.`)),
  )
  const problems = problemsIn(file, subject)
  if (skip) return [absent(name, [...explainSkip(skip, name, subject).facts, ...use, ...problems])]
  if (use.length > 0) return [{ type: 'file', name, isPresent: true, facts: [...use, ...problems] }]
  const unfound =
    'it is not a script directly in a plugin folder, nor an index one folder down, and the config does not name it'
  return [absent(name, problems.length > 0 ? problems : facts('not a plugin', unfound))]
}

/** All that goes by a name, which may be an id, a plugin or a path. `file` is its real path, if it is one. */
export function explain(name: string, file: string | undefined, subject: Subject): Explanation[] {
  const named = byName(name, subject)
  if (named.some(({ isPresent }) => isPresent)) return named
  if (file) return byFile(file, subject)
  if (named.length > 0) return named

  const { plugins, tables } = subject.model
  const entries = [...tables.values()].flat()
  const nearest =
    entries.find(({ extension }) => extension.name === name)?.id ??
    suggest(name, [...plugins.map(({ meta }) => meta.name), ...entries.map(({ id }) => id)])
  return [absent(name, [...facts('unknown', 'no id, plugin or file has this name'), ...facts('nearest', nearest)])]
}

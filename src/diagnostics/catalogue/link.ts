import { keyPath, quote } from '../../shared/text.ts'
import { defineProblem } from '../problem.ts'
import { didYouMean, sentence } from './wording.ts'

interface Pair {
  readonly first: string
  readonly second: string
}

const RENAME_OR_DISABLE = "Rename one of them, or disable the plugin that you don't want."

export const duplicatePlugin = defineProblem<Pair & { name: string }>('duplicate-plugin', {
  message: ({ name, first, second }) => `Two plugins are named ${quote(name)}: ${first} and ${second}.`,
  hint: () => "Rename one of them, or remove the one that you don't want.",
  label: 'used again here',
})

export const duplicateNamespace = defineProblem<Pair & { namespace?: string }>('duplicate-namespace', {
  message: ({ namespace, first, second }) =>
    `Plugins ${quote(first)} and ${quote(second)} both use the namespace ${quote(namespace)}.`,
  hint: () => "Give one of them another namespace, or disable the one that you don't want.",
  label: 'used again here',
})

export const duplicateId = defineProblem<Pair & { id: string; firstId: string; canOverride: boolean }>('duplicate-id', {
  message: ({ id, firstId, first, second }) =>
    id === firstId
      ? `Plugins ${quote(first)} and ${quote(second)} both claim the id ${quote(id)}.`
      : `The ids ${quote(firstId)}, of ${quote(first)}, and ${quote(id)}, of ${quote(second)}, differ only by case.`,
  hint: ({ firstId, canOverride }) =>
    canOverride ? `Rename one of them, or give the later one overrides: ${quote(firstId)}.` : RENAME_OR_DISABLE,
  label: 'claimed again here',
})

export const overrideRefused = defineProblem<{ id: string; kind: string; plugin: string }>('duplicate-id', {
  message: ({ id, kind, plugin }) =>
    `Plugin ${quote(plugin)} overrides ${quote(id)}, but ${kind} cannot be overridden.`,
  hint: () => `Remove "overrides". A host allows it with collisions: 'override' on the kind.`,
})

export const twoOverrides = defineProblem<Pair & { id: string }>('duplicate-id', {
  message: ({ id, first, second }) => `Plugins ${quote(first)} and ${quote(second)} both override ${quote(id)}.`,
  hint: () => 'Disable one of them, or put just the one that should win in an "after" folder.',
  label: 'overridden again here',
})

export const duplicateValue = defineProblem<Pair & { field: string; value: unknown }>('duplicate-value', {
  message: ({ field, value, first, second }) =>
    `${quote(first)} and ${quote(second)} both have the ${field || 'value'} ${quote(value)}, which must be unique.`,
  hint: () => "Change one of them, or disable the extension that you don't want.",
  label: 'used again here',
})

interface MissingId {
  readonly id: string
  readonly kind: string
  readonly absence: 'unknown' | { readonly reason: string }
  readonly nearest?: string
}

const missingId = (lead: string) =>
  defineProblem<MissingId>('unknown-reference', {
    message: ({ id, kind, absence }) =>
      `${lead} ${quote(id)}, which is ${absence === 'unknown' ? `not one of the ${kind}` : `left out: ${absence.reason}`}.`,
    hint: ({ kind, absence, nearest }) =>
      absence === 'unknown'
        ? nearest
          ? `Did you mean ${quote(nearest)}?`
          : `Use an id that \`unplugin-registry list ${kind}\` shows.`
        : 'Bring it back, or disable what needs it too.',
  })

export const unknownReference = missingId('This refers to')

export const overrideOfNothing = missingId('This overrides')

export const foreignReference = defineProblem<{ config: string; id: string; owner: string }>('invalid-shared-config', {
  message: ({ config, id, owner }) =>
    `The shared config ${quote(config)} refers to ${quote(id)}, which belongs to the plugin ${quote(owner)}.`,
  hint: () => "A shared config may refer only to its own plugin's extensions, and to built-ins.",
})

interface Need {
  readonly plugin: string
  readonly name: string
  readonly why?: 'disabled' | 'other-side'
  readonly known: Iterable<string>
}

const ABSENCES = {
  missing: ['is not there', 'Add that plugin, or move its name to optionalDependsOn.'],
  disabled: ['is disabled', 'Enable that plugin, or disable this one too.'],
  'other-side': [
    'is only on the other side',
    'Give this plugin the same meta.only, or move the name to optionalDependsOn.',
  ],
} as const

export const missingDependency = defineProblem<Need>('missing-dependency', {
  message: ({ plugin, name, why }) =>
    `Plugin ${quote(plugin)} depends on ${quote(name)}, which ${ABSENCES[why ?? 'missing'][0]}.`,
  hint: ({ name, why, known }) => (why ? undefined : didYouMean(name, known)) ?? ABSENCES[why ?? 'missing'][1],
})

export const dependencyCycle = defineProblem<{ names: readonly string[] }>('dependency-cycle', {
  message: ({ names }) => `Plugins depend on each other in a circle: ${[...names, names[0]].join(' -> ')}.`,
  hint: () => 'Remove one of these dependencies, or move what they share into a plugin of its own.',
})

export const pluginConflict = defineProblem<{ plugin: string; name: string }>('plugin-conflict', {
  message: ({ plugin, name }) => `Plugin ${quote(plugin)} cannot be used together with ${quote(name)}.`,
  hint: () => 'Disable one of them.',
})

export const missingCapability = defineProblem<{ id: string; name: string; need: 'required' | 'advisory' }>(
  'missing-capability',
  {
    severity: 'warning',
    message: ({ id, name, need }) =>
      `${quote(id)} lacks the ${need} capability ${quote(name)}${need === 'required' ? ', so it is left out' : ''}.`,
    hint: ({ name }) => `If it has that capability, set ${keyPath(['capabilities', name])} to true.`,
  },
)

export const invalidOptions = defineProblem<{ plugin: string; path: readonly (string | number)[]; issue: string }>(
  'invalid-options',
  {
    message: ({ plugin, path, issue }) =>
      sentence(`For plugin ${quote(plugin)}, ${keyPath(['options', ...path])} ${issue}`),
    hint: () => "Change the value to fit the plugin's options.schema.",
  },
)

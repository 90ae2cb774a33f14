import { keyPath, quote } from '../../shared/text.ts'
import type { Code } from '../codes.ts'
import { defineProblem } from '../problem.ts'
import { didYouMean, sentence } from './wording.ts'

interface At {
  readonly keys: readonly (string | number)[]
}

const wrongValue = (code: Code) =>
  defineProblem<At & { expected: string; actual: string }>(code, {
    message: ({ keys, expected, actual }) => `${keyPath(keys)} must be ${expected}, but is ${actual}.`,
    hint: ({ expected }) => `Make it ${expected}.`,
  })

const oneOf = (what: string, name: string, known: readonly string[]): string =>
  didYouMean(name, known) ??
  (known.length > 0 ? `The ${what} are: ${known.join(', ')}.` : `Remove it: the contract has no ${what}.`)

export const wrongMeta = wrongValue('invalid-meta')

export const missingMeta = defineProblem<{ apiVersion: number | string }>('invalid-meta', {
  message: () => 'The plugin has no "meta".',
  hint: ({ apiVersion }) =>
    `Add meta: { name: '…', namespace: '…', apiVersion: ${Number.parseInt(String(apiVersion))} }.`,
})

export const missingMetaKey = defineProblem<{ key: string; apiVersion: number | string }>('invalid-meta', {
  message: ({ key }) => `meta.${key} is missing.`,
  hint: ({ key, apiVersion }) =>
    `Add ${key}: ${key === 'apiVersion' ? Number.parseInt(String(apiVersion)) : "'…'"} to meta.`,
})

export const builtinWithNamespace = defineProblem('invalid-meta', {
  message: () => 'meta.namespace is set, but a built-in has none: its ids are bare names.',
  hint: () => 'Remove it.',
})

export const apiVersionMismatch = defineProblem<{ plugin?: string; wanted: number | string; host: string }>(
  'api-version-mismatch',
  {
    message: ({ plugin, wanted, host }) =>
      `${plugin ? `Plugin ${quote(plugin)}` : 'The plugin'} needs apiVersion ${quote(wanted)}, but the host is at ${host}.`,
    hint: ({ host }) =>
      `Update the plugin for this host and set apiVersion to ${Number.parseInt(host)}, or disable it.`,
  },
)

export const unknownKey = defineProblem<At & { key: string; known: readonly string[] }>('unknown-key', {
  message: ({ keys, key }) => `${keys.length > 0 ? keyPath(keys) : 'The plugin'} has the unknown key ${quote(key)}.`,
  hint: ({ key, known }) => oneOf('keys here', key, known),
})

export const renamedKind = defineProblem<{ key: string; kind: string }>('unknown-key', {
  message: ({ key }) => `The plugin has the unknown key ${quote(key)}.`,
  hint: ({ key, kind }) => `The kind ${quote(key)} is now called ${quote(kind)}. Rename it.`,
})

export const unknownOptionsKey = defineProblem<{ key: string }>('unknown-key', {
  message: ({ key }) => `options has the unknown key ${quote(key)}.`,
  hint: ({ key }) => didYouMean(key, ['defaults', 'schema']) ?? 'Default values go in options.defaults.',
})

export const badName = defineProblem<{ key: string; name: string }>('invalid-name', {
  message: ({ key, name }) => `${quote(name)} is not a valid name in ${key}.`,
  hint: () => 'Use letters, digits and _ . : -, and start with a letter or digit.',
})

export const nameOutsidePattern = defineProblem<{ key: string; name: string; pattern: RegExp }>('invalid-name', {
  message: ({ key, name, pattern }) => `${quote(name)} is not a valid name in ${key}, whose names match ${pattern}.`,
  hint: () => 'Rename it.',
})

export const missingField = defineProblem<At & { field: string }>('missing-field', {
  message: ({ keys, field }) => `${keyPath(keys)} lacks the field ${quote(field)}.`,
  hint: ({ field }) => `Add ${quote(field)}.`,
})

export const missingMember = defineProblem<{ member: string }>('missing-field', {
  message: ({ member }) => `The plugin lacks ${quote(member)}, which this host requires of every plugin.`,
  hint: ({ member }) => `Add a ${member}() method.`,
})

export const wrongField = wrongValue('invalid-field')

export const barredField = defineProblem<At & { field: string }>('invalid-field', {
  message: ({ keys, field }) =>
    `${keyPath(keys)} has a field named ${quote(field)}, which JavaScript gives a meaning of its own.`,
  hint: () => 'Rename it.',
})

export const notJson = defineProblem<At & { actual: string; couldBeCode: boolean }>('invalid-field', {
  message: ({ keys, actual }) =>
    `${keyPath(keys)} is ${actual}, which JSON cannot hold, so it cannot be part of the table's data.`,
  hint: ({ couldBeCode }) =>
    couldBeCode
      ? 'Keep data and code in separate fields, or give the kind a shape that declares this field as code().'
      : 'Use strings, finite numbers, booleans, null, lists and plain objects.',
})

export const mixedField = defineProblem<At & { field: string }>('invalid-field', {
  message: ({ keys }) => `${keyPath(keys)} mixes data with code, which a field of an open kind may not.`,
  hint: ({ field }) =>
    `Give the kind a shape that declares it: \`shape: { ${keyPath([field])}: code() }\`. Or keep data and code in separate fields.`,
})

export const failsSchema = defineProblem<At & { issue: string }>('invalid-field', {
  message: ({ keys, issue }) => sentence(`${keyPath(keys)} ${issue}`),
  hint: () => "Change the value to fit the host's contract.",
})

export const builtinOnly = defineProblem<{ kind: string }>('builtin-only', {
  message: ({ kind }) => `Only the host's built-ins may add ${quote(kind)}.`,
  hint: ({ kind }) => `Remove ${quote(kind)} from the plugin.`,
})

export const unknownEvent = defineProblem<{ hook: string; on: string; known: readonly string[] }>('invalid-field', {
  message: ({ hook, on }) => `${keyPath(['hooks', hook, 'on'])} is ${quote(on)}, but the host has no such event.`,
  hint: ({ on, known }) => oneOf('events', on, known),
})

export const matchWithoutSubject = defineProblem<{ hook: string; on: string }>('invalid-field', {
  message: ({ hook, on }) =>
    `${keyPath(['hooks', hook, 'match'])} can never match: the event ${quote(on)} has no subject.`,
  hint: () => 'Remove "match".',
})

export const notASharedField = defineProblem<{
  config: string
  key: string
  known: readonly string[]
  isForManifests: boolean
}>('invalid-shared-config', {
  message: ({ config, key }) => `The shared config ${quote(config)} may not set ${quote(key)}.`,
  hint: ({ key, known, isForManifests }) =>
    isForManifests ? 'Remove it: only a manifest may set that.' : oneOf('shared fields', key, known),
})

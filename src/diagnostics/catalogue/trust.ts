import { quote } from '../../shared/text.ts'
import { defineProblem } from '../problem.ts'
import { sentence } from './wording.ts'

interface Held {
  readonly section: 'packages' | 'folders'
  readonly name: string
  readonly plugin?: string
  /** Nothing where it was never acknowledged. */
  readonly changes?: readonly { readonly file: string; readonly change: string }[]
}

const MOST_CHANGES_SHOWN = 3

function summary(changes: NonNullable<Held['changes']>): string {
  const shown = changes.slice(0, MOST_CHANGES_SHOWN).map(({ file, change }) => `${file} ${change}`)
  return [...shown, ...(changes.length > shown.length ? [`and ${changes.length - shown.length} more`] : [])].join(', ')
}

export const notAcknowledged = defineProblem<Held>('not-acknowledged', {
  message: ({ section, name, plugin, changes }) =>
    `${plugin ? `Plugin ${quote(plugin)}` : 'This plugin'} comes from the ${section === 'packages' ? 'package' : 'folder'} ${quote(name)}, which ` +
    (changes ? `has changed since it was acknowledged: ${summary(changes)}.` : 'has not been acknowledged.'),
  hint: () => 'Run `unplugin-registry acknowledge` to review it, then commit registry.lock.json.',
})

export const lockedButMissing = defineProblem<{ name: string }>('plugin-not-found', {
  message: ({ name }) => `The package ${quote(name)} is a dependency and is in the lock, but is not installed.`,
  hint: () => 'Install it, or remove it from package.json.',
})

export const lockedButEmpty = defineProblem<{ name: string }>('not-acknowledged', {
  message: ({ name }) =>
    `The package ${quote(name)} has changed since it was acknowledged, and gives this registry no plugin.`,
  hint: () => 'If it should give one, go back to a version that does. If not, run `unplugin-registry acknowledge`.',
})

const START_AFRESH = 'or start it afresh with `unplugin-registry acknowledge --reset`.'

export const lockHasMarkers = defineProblem('invalid-lock', {
  message: () => 'registry.lock.json has merge conflict markers, so it trusts nothing.',
  hint: () => `Resolve the conflict, ${START_AFRESH}`,
})

export const lockDoesNotParse = defineProblem<{ error: string }>('invalid-lock', {
  message: ({ error }) => sentence(`registry.lock.json cannot be read, so it trusts nothing: ${error}`),
  hint: () => `Restore it from version control, ${START_AFRESH}`,
})

export const lockIsNewer = defineProblem<{ version: number }>('invalid-lock', {
  message: ({ version }) =>
    `registry.lock.json is in format ${version}, which is newer than this release can read, so it trusts nothing.`,
  hint: () => 'Upgrade unplugin-registry.',
})

import { count } from '../../shared/text.ts'
import { defineProblem } from '../problem.ts'

interface Step {
  readonly changes: number
  readonly version: string
  /** The first version that may break plugins. */
  readonly needed: string
}

export const breaking = defineProblem<Step>('breaking-change', {
  message: ({ changes, version }) =>
    `The contract has ${count(changes, 'breaking change')} since ${version} was recorded.`,
  hint: ({ needed }) =>
    `Undo that, or set apiVersion to ${needed}. If the contract was never released, run \`unplugin-registry contract --force\`.`,
})

export const unproven = defineProblem<Step>('breaking-change', {
  message: ({ changes, version }) =>
    `The contract has ${count(changes, 'change')} that may break plugins written for ${version}.`,
  hint: ({ needed }) =>
    `If none does, record that with \`unplugin-registry contract\`. Otherwise set apiVersion to ${needed}.`,
})

export const versionFell = defineProblem<{ from: string; to: string }>('breaking-change', {
  message: ({ from, to }) => `apiVersion went down from ${from} to ${to}.`,
  hint: ({ from }) => `Set it back. If ${from} was never released, run \`unplugin-registry contract --force\`.`,
})

export const missing = defineProblem<{ file: string }>('invalid-snapshot', {
  message: ({ file }) => `There is no ${file} to compare the contract with.`,
  hint: () => 'Write it with `unplugin-registry contract`, and commit it.',
})

export const corrupt = defineProblem<{ file: string; reason: string }>('invalid-snapshot', {
  message: ({ file, reason }) => `${file} can't be used: ${reason}.`,
  hint: () => 'Restore it from version control, or replace it with `unplugin-registry contract --force`.',
})

export const newerFormat = defineProblem<{ file: string; format: number; known: number }>('invalid-snapshot', {
  message: ({ file, format, known }) => `${file} has format ${format}, and this version reads only format ${known}.`,
  hint: () => 'Update unplugin-registry.',
})

import type { ReadFailure, SeenUnknown } from '../../reader/seen.ts'
import type { Span } from '../../shared/files.ts'
import { keyPath } from '../../shared/text.ts'
import type { Code } from '../codes.ts'
import { defineProblem, type Problem } from '../problem.ts'
import { sentence } from './wording.ts'

const failing = (code: Code, hint: string) =>
  defineProblem<ReadFailure>(code, { message: ({ message }) => sentence(message), hint: () => hint })

const FAILURES = {
  syntax: failing('syntax-error', 'Correct the syntax.'),
  limit: failing(
    'limit-exceeded',
    'Make it smaller, or move the work into a function that runs after the plugin has loaded.',
  ),
  throws: failing('module-throws', 'Correct it: the plugin would throw as soon as it was loaded.'),
  file: defineProblem<ReadFailure>('unreadable', {
    message: ({ message }) => sentence(message),
    hint: ({ specifier }) =>
      specifier && !/^[./]/.test(specifier)
        ? 'Install the package, or correct the name. If only the bundler can find it, give it an "alias" in the config.'
        : 'Correct the path, or restore the file.',
  }),
  export: failing('unreadable', 'Correct the name, or import it from a module that has it.'),
}

export const failure = (what: ReadFailure): Problem => FAILURES[what.type](what, what.at)

/** Whether a problem is the same whichever plugin comes upon it. */
export const isAboutAFile = ({ code }: Problem): boolean => code === 'syntax-error'

export const noExport = defineProblem('no-plugin-export', {
  message: () => 'This module has no default export, so it is not a plugin.',
  hint: () => 'Write `export default { meta: { … } }`. If it is a helper, start its name with "_".',
})

export const wrongExport = defineProblem<{ actual: string; wasCalled: boolean }>('no-plugin-export', {
  message: ({ actual, wasCalled }) =>
    `The default export ${wasCalled ? 'returns' : 'is'} ${actual}, which is not a plugin.`,
  hint: () => 'Export an object, or a function of no arguments that returns one.',
})

interface Need {
  readonly keys: readonly (string | number)[]
  readonly couldBeCode: boolean
}

const unreadable = defineProblem<Need & { reason: string }>('unreadable', {
  message: ({ keys, reason }) =>
    `${keys.length > 0 ? keyPath(keys) : 'The plugin'} cannot be read at build time: ${reason}.`,
  hint: ({ couldBeCode }) =>
    couldBeCode
      ? 'Write a value that is known before the plugin runs, or give the kind a shape that declares this field as code().'
      : 'Write a value that is known before the plugin runs. What is only known later belongs in a function.',
  label: 'needed here',
})

export function unknownValue(
  { reason, at: source, chain, failure: cause }: SeenUnknown,
  at: Span,
  need: Need,
): Problem {
  if (cause) return failure(cause)
  const isInSight = (step: Span): boolean => step.file === at.file && step.start === at.start && step.end <= at.end
  const steps = [...chain.toReversed(), { message: reason, at: source }]
  return unreadable(
    { ...need, reason },
    at,
    steps.filter((step) => !isInSight(step.at)),
  )
}

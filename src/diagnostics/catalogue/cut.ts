import type { Side } from '../../contract/events.ts'
import { quote } from '../../shared/text.ts'
import { defineProblem } from '../problem.ts'

/** What stands in the way of a cut. `reason` is a clause, which `explain` prints too. */
export interface Hindrance {
  readonly reason: string
  readonly fix: string
}

export const cannotSplit = defineProblem<Hindrance & { plugin: string; side: Side }>('cannot-split', {
  message: ({ plugin, side, reason }) => `Plugin ${quote(plugin)} can't be cut down to its ${side} side: ${reason}.`,
  hint: ({ fix }) => fix,
})

const ONE_PER_SIDE = 'make a plugin for each side, each marked with `meta.only`'

export const gateWithout = defineProblem<{ plugin: string; hook: string; on: string; missing: string }>(
  'cannot-split',
  {
    message: ({ plugin, hook, on, missing }) =>
      `Plugin ${quote(plugin)} has server-only parts, so on the client its hook ${quote(hook)} would guard ${quote(on)} without the plugin's ${missing}.`,
    hint: () => `Move the hook into a plugin with no server-only parts, or give the gate \`only: 'server'\`.`,
  },
)

export const HINDRANCES = {
  'bare-import': {
    reason: 'an import is there only for its effects, so its side is unclear',
    fix: 'Move the import into a module that just one side imports, or remove it.',
  },
  commonjs: {
    reason: 'it is CommonJS',
    fix: `Write it as an ES module, or ${ONE_PER_SIDE}.`,
  },
  eval: {
    reason: 'it calls `eval`, which can reach any of its variables',
    fix: 'Remove the call, or move it into another module.',
  },
  'hot-api': {
    reason: 'it handles its own hot updates',
    fix: "Remove this. The dev server swaps a plugin by itself, and runs the plugin's `teardown`.",
  },
  'import-cycle': {
    reason: 'a module that it imports imports it back',
    fix: 'Move what the two modules share into a third.',
  },
  installed: {
    reason: 'it is in an installed package',
    fix: `Ask its author to ${ONE_PER_SIDE}.`,
  },
  'mixed-effect': {
    reason: "a statement with effects uses both this side's state and what only the other side has",
    fix: 'Move the statement into `setup`, or into a function that just one side calls.',
  },
  'mixed-member': {
    reason: 'one expression gives parts of both sides',
    fix: "Write each side's parts under their own keys in the plugin's object.",
  },
  'mixed-pattern': {
    reason: 'one declaration holds values of both sides',
    fix: 'Declare each name by itself.',
  },
  'not-literal': {
    reason: 'its object is not written as a literal in this file',
    fix: `Export an object literal, or ${ONE_PER_SIDE}.`,
  },
  reexport: {
    reason: 'it only passes on a plugin that another module makes',
    fix: "Write the plugin's object in this file, or list the other module in `plugins` instead.",
  },
  'self-reference': {
    reason: 'it refers to its own object',
    fix: 'Put what is needed here in a constant of its own, and use that in both places.',
  },
  syntax: {
    reason: "it has syntax that can't be moved to another module",
    fix: `Move this into a module of its own, or ${ONE_PER_SIDE}.`,
  },
  this: {
    reason: 'one of its own methods may reach the rest of it through `this`',
    fix: 'Use a variable of the module instead of `this`.',
  },
  'unclear-effect': {
    reason: "a statement has effects and uses neither side's bindings, so its side is unclear",
    fix: 'Move the statement into `setup`, or into a module that just one side imports.',
  },
  wrapped: {
    reason: 'its object goes through a function that may do more than return it',
    fix: 'Export the object itself. For types, follow it with `satisfies Plugin`.',
  },
} satisfies Record<string, Hindrance>

export const heldByKeptCode = (part: string): Hindrance => ({
  reason: `${quote(part)} belongs to the other side, but is written inside code that this side needs`,
  fix: 'Declare it apart from what this side uses.',
})

export const heldBySharedModule = (part: string, file: string): Hindrance => ({
  reason: `${quote(part)} belongs to the other side, but is written in ${file}, which this side imports too`,
  fix: 'Move it into a module that only its own side imports.',
})

/** Why a cut that is possible isn't made. */
export const LEFT_WHOLE = {
  factory: 'it is a function, and each call makes parts of its own',
  onePart: 'all its parts are loaded together',
  oneSlice: 'its parts share too much to be loaded apart',
}

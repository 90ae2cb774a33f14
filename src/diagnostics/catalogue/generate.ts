import { quote } from '../../shared/text.ts'
import { defineProblem } from '../problem.ts'

export const outdated = defineProblem<{ file: string; state: string; command: string }>('outdated-output', {
  message: ({ file, state }) => `${quote(file)} is ${state}.`,
  hint: ({ command }) => `Run \`${command}\`.`,
})

export const inTheWay = defineProblem<{ file: string }>('occupied-output', {
  message: ({ file }) => `${quote(file)} is in the way, and unplugin-registry did not write it.`,
  hint: () => 'Move it, or give --out another path. Nothing was written.',
})

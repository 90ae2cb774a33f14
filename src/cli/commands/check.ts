import { isError } from '../../diagnostics/problem.ts'
import { findingsOnBothSides } from '../../project/check.ts'
import { count } from '../../shared/text.ts'
import { printAnswer } from '../answer.ts'
import { type Command, CONTRACT_FLAG } from '../command.ts'
import { buildFor, printFindings } from '../project.ts'

export default {
  flags: { contract: CONTRACT_FLAG },
  examples: ['check', 'check --side client --json', 'check --contract some-host/contract'],
  run: (call) =>
    printAnswer(call, 'check', async (build) => {
      const findings = await findingsOnBothSides(build, (side) => buildFor({ ...call, side }))
      const { diagnostics } = findings
      const hasErrors = diagnostics.some(isError)
      if (hasErrors || !call.json) printFindings(call, { ...findings, root: build.root })
      if (hasErrors || !build.ok) return undefined

      const { plugins, tables } = build.model
      const extensions = [...tables.values()].reduce((sum, { length }) => sum + length, 0)
      const summary = `Checked ${count(plugins.length, 'plugin')} with ${count(extensions, 'extension')}: no errors.`
      const text = call.json ? call.terminal.asJson({ diagnostics }) : summary
      return { text, isRepeatable: findings === build && diagnostics.length === 0 }
    }),
} satisfies Command

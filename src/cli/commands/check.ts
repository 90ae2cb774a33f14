import { isError } from '../../diagnostics/problem.ts'
import { findingsOnBothSides } from '../../project/check.ts'
import { count } from '../../shared/text.ts'
import { type Command, CONTRACT_FLAG } from '../command.ts'
import { buildFor, printFindings } from '../project.ts'

export default {
  flags: { contract: CONTRACT_FLAG },
  examples: ['check', 'check --side client --json', 'check --contract some-host/contract'],
  async run(call) {
    const build = await buildFor(call)
    const findings = await findingsOnBothSides(build, (side) => buildFor({ ...call, side }))
    printFindings(call, { ...findings, root: build.root })
    if (!build.ok || findings.diagnostics.some(isError)) return 1

    const { plugins, tables } = build.model
    const extensions = [...tables.values()].reduce((sum, { length }) => sum + length, 0)
    if (!call.json)
      call.terminal.print(
        `Checked ${count(plugins.length, 'plugin')} with ${count(extensions, 'extension')}: no errors.`,
      )
    return 0
  },
} satisfies Command

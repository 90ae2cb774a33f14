import { resolve } from 'pathe'
import { findingsOnBothSides } from '../../project/check.ts'
import { isError } from '../../diagnostics/problem.ts'
import { writeIfChanged } from '../../project/write.ts'
import { renderReport } from '../../report/index.ts'
import { fromRoot } from '../../shared/paths.ts'
import { printable } from '../../shared/text.ts'
import type { Command } from '../command.ts'
import { buildFor, printFindings } from '../project.ts'

const DEFAULT_FILE = 'registry-report.html'

export default {
  flags: { out: { value: 'file', help: `Where to write it, from the root (default: ${DEFAULT_FILE})` } },
  examples: ['report', 'report --side client --out dist/plugins.html'],
  async run(call) {
    const build = await buildFor(call, { listsSources: true })
    const findings = await findingsOnBothSides(build, (side) => buildFor({ ...call, side }))
    const file = resolve(call.root, String(call.flags.out ?? DEFAULT_FILE))
    writeIfChanged(file, renderReport({ ...build, ...findings }))

    const path = fromRoot(call.root, file)
    if (call.json) call.terminal.printJson({ diagnostics: findings.diagnostics, file: path })
    else {
      printFindings(call, { ...findings, root: build.root })
      call.terminal.print(`Wrote ${printable(path)}`)
    }
    return findings.diagnostics.some(isError) ? 1 : 0
  },
} satisfies Command

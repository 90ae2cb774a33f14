import { resolve } from 'pathe'
import { explain } from '../../explain/index.ts'
import type { Explanation } from '../../explain/subject.ts'
import { buildsOfEachSide } from '../../project/check.ts'
import { locatorFor } from '../../project/findings.ts'
import { realPathOf } from '../../project/probes.ts'
import type { Span } from '../../shared/files.ts'
import { printable } from '../../shared/text.ts'
import type { Command } from '../command.ts'
import { buildFor, printFindings } from '../project.ts'
import { columns, type Terminal } from '../terminal.ts'

function asText({ type, name, facts }: Explanation, { paint }: Terminal): string {
  const rows = facts.map(({ label, text }, index) => [label === facts[index - 1]?.label ? '' : label, printable(text)])
  return `${paint('bold', printable(name))} (${type})\n${columns(rows)}`
}

export default {
  positionals: ['<id, plugin or file>'],
  examples: ['explain acme/commands/hello', 'explain greeter --side client', 'explain src/plugins/_draft.ts'],
  async run(call) {
    const { terminal, json, positionals } = call
    const build = await buildFor(call, { listsSources: true })
    const { root, config, model, diagnostics } = build
    if (!config || !model) {
      printFindings(call, build)
      return 1
    }

    const locate = locatorFor(root)
    const placeOf = (at: Span): string => {
      const { file, line, column } = locate(at)
      return `${file}:${line}:${column}`
    }
    const builds = await buildsOfEachSide(build, (side) => buildFor({ ...call, side }))
    const sides = builds.flatMap((each) =>
      each.config?.side && each.model ? { side: each.config.side, model: each.model } : [],
    )
    const [name = ''] = positionals
    const file = realPathOf(resolve(root, name)) ?? realPathOf(resolve(name))
    const explanations = explain(name, file, { config, model, diagnostics, sides, placeOf })
    if (json) terminal.printJson({ explanations })
    else terminal.print(explanations.map((each) => asText(each, terminal)).join('\n\n'))
    if (!build.ok) terminal.warn('\nThe registry has errors: see `unplugin-registry check`.')
    return build.ok ? 0 : 1
  },
} satisfies Command

import { resolve } from 'pathe'
import { describe } from '../../project/findings.ts'
import { fromRoot } from '../../shared/paths.ts'
import { printable } from '../../shared/text.ts'
import { type Review, reviewContract } from '../../snapshot/index.ts'
import { type Command, UsageError } from '../command.ts'
import { builderFor, printFindings } from '../project.ts'
import type { Terminal } from '../terminal.ts'

const COLORS = { breaking: 'red', unproven: 'yellow', compatible: 'green' } as const

function conclusion({ from, to, isCurrent, wasWritten }: Review, file: string): string {
  if (wasWritten) return `Wrote ${file} for version ${to}.`
  if (isCurrent) return `${file} is up to date.`
  return `These changes are allowed from ${from} to ${to}. Record them with \`unplugin-registry contract\`.`
}

function print(review: Review, file: string, terminal: Terminal): void {
  const { changes, uncompared, problems } = review
  const paragraphs = [
    changes.map(
      (each) =>
        `${terminal.paint(COLORS[each.class], each.class.padEnd(10))}  ${printable(`${each.path} ${each.what}`)}`,
    ),
    uncompared.length > 0 ? ['Not compared:', ...uncompared.map((phrase) => `  ${printable(phrase)}`)] : [],
    problems.length > 0 ? [] : [printable(conclusion(review, file))],
  ].filter((lines) => lines.length > 0)
  if (paragraphs.length > 0)
    terminal.print(paragraphs.map((lines) => lines.join('\n')).join('\n\n') + (problems.length > 0 ? '\n' : ''))
}

export default {
  flags: {
    check: { help: 'Write nothing, and fail on a breaking change that has no new major version' },
    force: { help: 'Record the contract even so, or over a snapshot that cannot be read' },
    file: { value: 'file', help: 'The snapshot (default: registry.contract.json in the root)' },
  },
  examples: ['contract', 'contract --check', 'contract --config themes.config.ts --file themes.contract.json'],
  async run(call) {
    const { flags, terminal } = call
    if (flags.check && flags.force) throw new UsageError('Give --check or --force, not both.')
    const builder = await builderFor(call)
    const config = await builder.config()
    if (!config) {
      printFindings(call, await builder.build())
      return 1
    }

    const path = typeof flags.file === 'string' ? resolve(flags.file) : resolve(config.root, 'registry.contract.json')
    const review = await reviewContract(config, path, flags.check ? 'check' : flags.force ? 'force' : 'record')
    const findings = describe(review.problems, config.root)
    if (call.json) {
      const { from, to, changes, uncompared, wasWritten: written } = review
      terminal.printJson({ from, to, changes, uncompared, written, diagnostics: findings.diagnostics })
    } else {
      print(review, fromRoot(config.root, path), terminal)
      printFindings(call, { ...findings, root: config.root })
    }
    return review.problems.length > 0 ? 1 : 0
  },
} satisfies Command

import { resolve } from 'pathe'
import { checkSubject } from '../../conformance/index.ts'
import type { CheckResult } from '../../conformance/result.ts'
import { findSubjects } from '../../conformance/subjects.ts'
import { count, printable } from '../../shared/text.ts'
import { type Call, type Command, CONTRACT_FLAG, UsageError } from '../command.ts'
import { printFindings } from '../project.ts'
import type { Terminal } from '../terminal.ts'

function timeoutOf({ flags: { timeout } }: Call): number | undefined {
  if (timeout !== undefined && !(Number(timeout) > 0))
    throw new UsageError('--timeout is a number of milliseconds, above 0.')
  return timeout === undefined ? undefined : Number(timeout)
}

function asText(plugin: string, checks: readonly CheckResult[], { paint }: Terminal): string {
  const linesOf = ({ name, ok, message }: CheckResult): string[] =>
    ok
      ? [`  ${paint('green', 'ok')}    ${printable(name)}`]
      : [
          `  ${paint('red', 'FAIL')}  ${printable(name)}`,
          ...message.split('\n').map((line) => `        ${printable(line)}`.trimEnd()),
        ]
  return [paint('bold', printable(plugin)), ...checks.flatMap(linesOf), ''].join('\n')
}

export default {
  positionals: ['[specifier…]'],
  flags: {
    contract: CONTRACT_FLAG,
    fixture: { value: 'specifier', help: "A module that exports the api, options and what a kind's checks need" },
    timeout: { value: 'ms', help: 'How long one step may take (default: 10000)' },
  },
  examples: [
    'conform',
    'conform greeter src/plugins/wiki.ts --fixture test/fixture.ts',
    'conform --contract some-host/contract',
  ],
  async run(call) {
    const { flags, json, root, side, terminal, positionals: specifiers } = call
    const [contract, config, fixture] = [flags.contract, flags.config, flags.fixture].map((flag) => flag?.toString())
    if (contract && config) throw new UsageError('Give --config or --contract, not both.')
    const timeout = timeoutOf(call)

    const { findings, subjects } = await findSubjects(specifiers, {
      contract,
      config: config && resolve(config),
      root,
      side,
    })
    if (!json) printFindings(call, findings)

    const plugins: { name: string; checks: CheckResult[] }[] = []
    for (const subject of subjects ?? []) {
      const { name } = subject.plugin.meta
      terminal.progress(`Trying ${printable(name)}: ${plugins.length + 1} of ${subjects?.length}`)
      const checks = await checkSubject(subject, { fixtureModule: fixture, timeout })
      plugins.push({ name, checks })
      if (!json) terminal.print(asText(name, checks, terminal))
    }

    const checks = plugins.flatMap((plugin) => plugin.checks)
    const failed = checks.filter(({ ok }) => !ok).length
    const ok = subjects !== undefined && failed === 0
    if (json) terminal.printJson({ ok, diagnostics: findings.diagnostics, plugins })
    else if (subjects)
      terminal.print(
        `Ran ${count(checks.length, 'check')} on ${count(plugins.length, 'plugin')}: ${ok ? 'all passed' : `${failed} failed`}.`,
      )
    return ok ? 0 : 1
  },
} satisfies Command

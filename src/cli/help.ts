import type { Command, Flag } from './command.ts'
import { COMMANDS } from './commands.ts'
import { columns } from './terminal.ts'

export const PROGRAM = 'unplugin-registry'

export const COMMON_FLAGS: Readonly<Record<string, Flag>> = {
  root: { value: 'dir', help: "The project's folder (default: the current one)" },
  config: { value: 'file', help: 'The config file (default: registry.config.* in the root)' },
  side: { value: 'side', help: 'server or client (default: both)' },
  json: { help: 'Print JSON' },
  help: { help: 'Show help' },
}

const flagRows = (flags: Readonly<Record<string, Flag>>): string =>
  columns(Object.entries(flags).map(([name, { value, help }]) => [value ? `--${name} <${value}>` : `--${name}`, help]))

export const programHelp = (): string =>
  [
    `Usage: ${PROGRAM} <command> [options]`,
    `Commands:\n${columns(Array.from(COMMANDS, ([name, { summary }]) => [name, summary]))}`,
    `Options:\n${flagRows({ ...COMMON_FLAGS, version: { help: 'Show the version' } })}`,
    `Exit codes: 0 all is well, 1 errors were found, 2 a wrong call.\nFor examples, run \`${PROGRAM} <command> --help\`.`,
  ].join('\n\n')

export const commandHelp = (name: string, { positionals = [], flags, examples }: Command): string =>
  [
    `${COMMANDS.get(name)?.summary}.`,
    `Usage: ${[PROGRAM, name, ...positionals].join(' ')} [options]`,
    `Options:\n${flagRows({ ...flags, ...COMMON_FLAGS })}`,
    `Examples:\n${examples.map((example) => `  ${PROGRAM} ${example}`).join('\n')}`,
  ].join('\n\n')

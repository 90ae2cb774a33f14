import { resolve } from 'pathe'
import { realPathOf, statOf } from '../project/probes.ts'
import { VERSION } from '../project/version.ts'
import { printable, quote } from '../shared/text.ts'
import { type Call, type Command, type Flag, unknownWord, UsageError } from './command.ts'
import { COMMANDS } from './commands.ts'
import { commandHelp, COMMON_FLAGS, PROGRAM, programHelp } from './help.ts'
import { createTerminal, type Terminal } from './terminal.ts'

function parse(args: string[], flags: Readonly<Record<string, Flag>>) {
  const options = Object.fromEntries(
    Object.entries(flags).map(([name, { value }]) => [name, { type: value ? 'string' : 'boolean' } as const]),
  )
  const shorts = { help: { type: 'boolean', short: 'h' }, version: { type: 'boolean', short: 'v' } } as const
  const { parseArgs } = process.getBuiltinModule('node:util')
  return parseArgs({ args, options: { ...options, ...shorts }, strict: false, tokens: true })
}

function callOf(args: string[], command: Command, terminal: Terminal): Call {
  const known = new Map(Object.entries({ ...COMMON_FLAGS, ...command.flags }))
  const { values, positionals: words, tokens } = parse(args, Object.fromEntries(known))
  for (const token of tokens) {
    if (token.kind !== 'option') continue
    const flag = known.get(token.name)
    if (!flag)
      throw unknownWord(
        'option',
        token.rawName,
        Array.from(known.keys(), (name) => `--${name}`),
      )
    const hasValue = token.value !== undefined && (token.inlineValue || !token.value.startsWith('--'))
    if (hasValue !== Boolean(flag.value))
      throw new UsageError(`${token.rawName} ${flag.value ? 'needs a' : 'takes no'} value.`)
  }

  const [, ...positionals] = words
  const expected = command.positionals ?? []
  const missing = expected[positionals.length]
  if (missing?.startsWith('<')) throw new UsageError(`Missing ${missing}.`)
  const extra = positionals[expected.length]
  if (extra !== undefined && !expected.at(-1)?.includes('…'))
    throw new UsageError(`Unexpected argument ${quote(extra)}.`)

  const flags: Call['flags'] = values
  const { side, root: folder = '.' } = flags
  if (side !== undefined && side !== 'server' && side !== 'client')
    throw new UsageError('--side is "server" or "client".')
  const root = realPathOf(resolve(String(folder)))
  if (!root || !statOf(root)?.isDirectory()) throw new UsageError(`--root: ${quote(folder)} is not a folder.`)
  return { positionals, flags, root, side, json: flags.json === true, terminal }
}

async function dispatch(args: string[], terminal: Terminal): Promise<number> {
  const { values, positionals } = parse(args, COMMON_FLAGS)
  const wantsHelp = values.help || positionals[0] === 'help'
  const name = positionals[positionals[0] === 'help' ? 1 : 0]
  if (name === undefined) {
    if (values.version) terminal.print(VERSION)
    else if (wantsHelp) terminal.print(programHelp())
    else terminal.warn(programHelp())
    return values.version || wantsHelp ? 0 : 2
  }

  const listing = COMMANDS.get(name)
  if (!listing) throw unknownWord('command', name, COMMANDS.keys())
  const { default: command } = await listing.load()
  if (!wantsHelp) return command.run(callOf(args, command, terminal))
  terminal.print(commandHelp(name, command))
  return 0
}

/** Gives the exit code. */
export async function main(args: string[]): Promise<number> {
  const terminal = createTerminal()
  try {
    return await dispatch(args, terminal)
  } catch (error) {
    // A full disk or a read-only folder is no bug of ours, so its stack would tell the user nothing.
    const isFromSystem = error instanceof Error && 'syscall' in error
    if (!isFromSystem && !(error instanceof UsageError)) throw error
    terminal.warn(`error: ${printable(error.message)}`)
    if (isFromSystem) return 1
    terminal.warn(`For help, run \`${PROGRAM} --help\`.`)
    return 2
  } finally {
    terminal.progress('')
  }
}

import { isError } from '../../diagnostics/problem.ts'
import { createFiles } from '../../project/files.ts'
import { isHeld, type Standing } from '../../project/trust/index.ts'
import { EMPTY_LOCK, type Lock, lockFileOf, printLock, readLock, type Section } from '../../project/trust/lock.ts'
import { type Review, reviewOf } from '../../project/trust/review.ts'
import { writeAtomically } from '../../project/write.ts'
import { count, printable } from '../../shared/text.ts'
import { type Call, type Command, CONTRACT_FLAG, unknownWord, UsageError } from '../command.ts'
import { buildFor, printFindings } from '../project.ts'
import { columns, type Terminal } from '../terminal.ts'

function asText({ name, version, lockedVersion, isNew, plugins, files }: Review, { paint }: Terminal): string {
  const versions = [...new Set([lockedVersion, version])].filter(Boolean).join(' -> ')
  const title = [name, versions, isNew ? `(new, ${count(files.length, 'file')})` : '(changed)']
    .filter(Boolean)
    .join(' ')
  const rows = [
    ...plugins.flatMap(({ name: plugin, adds }) => [
      ['plugin', plugin],
      ...adds.map(({ what, detail }) => [`  ${what}`, detail]),
    ]),
    ...(isNew ? [] : files.map(({ change, file }) => [change, file])),
  ]
  return `${paint('bold', printable(title))}\n${columns(rows.map((row) => row.map(printable)))}`
}

function chosenFrom(standings: readonly Standing[], names: readonly string[]): readonly Standing[] {
  const namesOf = ({ name, plugins }: Standing): string[] => [
    name,
    ...plugins.flatMap(({ module }) => module.meta?.name ?? []),
  ]
  const known = standings.flatMap(namesOf)
  for (const name of names) if (!known.includes(name)) throw unknownWord('package or folder', name, known)
  return standings.filter((standing) => names.length === 0 || namesOf(standing).some((name) => names.includes(name)))
}

function withSeals(lock: Lock, standings: readonly Standing[]): Lock {
  const merged = (section: Section): Lock[Section] =>
    new Map([
      ...lock[section],
      ...standings.filter((each) => each.section === section).map(({ name, seal }) => [name, seal] as const),
    ])
  return { packages: merged('packages'), folders: merged('folders') }
}

async function isConfirmed({ flags, json, terminal }: Call): Promise<boolean> {
  const answer =
    flags.yes === true || (json ? undefined : await terminal.confirm('Plugins run with all your rights. Trust these?'))
  if (answer === undefined)
    throw new UsageError('Nothing was recorded, as there is no terminal to ask. To record these, add --yes.')
  return answer
}

export default {
  positionals: ['[package…]'],
  flags: {
    contract: CONTRACT_FLAG,
    yes: { help: "Don't ask first" },
    reset: { help: 'Start from an empty lock, even if the old one cannot be read' },
  },
  examples: ['acknowledge', 'acknowledge some-plugin --yes'],
  async run(call) {
    const { terminal, json, flags, positionals } = call
    const build = await buildFor(call)
    const { root, config } = build
    const read = readLock(root, createFiles({ root }))
    if (!config || (read.problem && !flags.reset)) {
      printFindings(call, build)
      return 1
    }

    const held = chosenFrom(build.standings, positionals).filter((standing) => flags.reset || isHeld(standing))
    const reviews = held.map((standing) => reviewOf(standing, config))
    if (!json) terminal.print(reviews.map((review) => `${asText(review, terminal)}\n`).join('\n') || 'Nothing is held.')
    const isWanted = held.length > 0 || flags.reset === true
    const isRecorded = isWanted && (await isConfirmed(call))
    if (isRecorded)
      writeAtomically(
        lockFileOf(root),
        printLock(withSeals(read.problem || flags.reset ? EMPTY_LOCK : read.lock, held)),
      )

    if (json) terminal.printJson({ acknowledged: reviews })
    else if (isWanted)
      terminal.print(isRecorded ? 'Recorded in registry.lock.json. Commit that file.' : 'Nothing was recorded.')
    const others = build.diagnostics.filter(
      (each) => isError(each) && each.code !== 'not-acknowledged' && each.code !== 'invalid-lock',
    )
    if (others.length > 0)
      terminal.warn(`The registry has ${count(others.length, 'other error')}: see \`unplugin-registry check\`.`)
    return isWanted && !isRecorded ? 1 : 0
  },
} satisfies Command

import { resolve } from 'pathe'
import { inTheWay, outdated } from '../../diagnostics/catalogue/generate.ts'
import { apply, type Change, changesFor } from '../../node/generate/changes.ts'
import { type Format, FORMATS, layoutOf } from '../../node/generate/layout.ts'
import type { GoodBuild } from '../../project/build.ts'
import { describe } from '../../project/findings.ts'
import { realPathOf, statOf } from '../../project/probes.ts'
import { holdsText, writeTypes } from '../../project/write.ts'
import { fromRoot, upwardsFrom } from '../../shared/paths.ts'
import { printable, quote } from '../../shared/text.ts'
import { type Call, type Command, unknownWord, UsageError } from '../command.ts'
import { PROGRAM } from '../help.ts'
import { buildFor, printFindings } from '../project.ts'

/** Imports are spelt from the folder's real path, which may not be there yet. */
function realFolder(root: string, out: string): string {
  const path = resolve(root, out)
  const nearest = [...upwardsFrom(path)].find((folder) => statOf(folder)) ?? path
  if (!statOf(nearest)?.isDirectory()) throw new UsageError(`--out: ${quote(out)} is not a folder.`)
  return resolve(realPathOf(nearest) ?? nearest, fromRoot(nearest, path))
}

function formatOf({ flags: { format, out } }: Call): Format | undefined {
  if (format === undefined) return undefined
  if (out === undefined) throw new UsageError('--format needs --out.')
  const known = FORMATS.find((each) => each === format)
  if (!known) throw unknownWord('format', String(format), FORMATS)
  return known
}

async function changesOf(build: GoodBuild, folder?: string, format?: Format): Promise<Change[]> {
  const { dts } = build.config
  const text = dts && (await build.types())
  const types: Change[] = dts && text && !holdsText(dts, text) ? [{ file: dts, action: 'write', text }] : []
  if (folder === undefined) return types
  const { realModulesOf } = await import('../../node/generate/index.ts')
  return [
    ...types,
    ...changesFor(folder, await realModulesOf(build, layoutOf(build.model, build.config, folder, format))),
  ]
}

const stateOf = ({ file, action }: Change): string =>
  action === 'remove' ? 'no longer needed' : statOf(file) ? 'out of date' : 'missing'

function commandOf({ flags }: Call): string {
  const given = ['out', 'format', 'side'].flatMap((name) => (flags[name] ? [`--${name}`, String(flags[name])] : []))
  return [PROGRAM, 'generate', ...given].join(' ')
}

export default {
  flags: {
    out: { value: 'dir', help: 'Also write the registry as real modules, to this folder under the root' },
    format: { value: 'format', help: 'Their language: ts, esm or cjs (default: as the project is written)' },
    check: { help: 'Write nothing, and fail if something is out of date' },
  },
  examples: ['generate', 'generate --check', 'generate --out src/registry', 'generate --out .registry --format cjs'],
  async run(call) {
    const { flags, terminal } = call
    const format = formatOf(call)
    const folder = typeof flags.out === 'string' ? realFolder(call.root, flags.out) : undefined
    // There is no telling where real modules will run, or under which NODE_ENV.
    const build = await buildFor(call, folder ? { side: undefined, define: {}, listsSources: true } : {})
    if (!build.ok) {
      printFindings(call, build)
      return 1
    }

    const { root } = build
    const changes = await changesOf(build, folder, format)
    const problems = changes.flatMap((change) => {
      const file = fromRoot(root, change.file)
      if (change.action === 'blocked') return inTheWay({ file })
      return flags.check ? outdated({ file, state: stateOf(change), command: commandOf(call) }) : []
    })
    const findings = describe([...build.problems, ...problems], root)
    if (problems.length > 0 || !call.json) printFindings(call, { ...findings, root })
    if (problems.length > 0) return 1

    const types = changes.find(({ file }) => file === build.config.dts)
    if (types?.text) writeTypes(types.file, types.text)
    apply(changes.filter((change) => change !== types))
    const [written, removed] = ['write', 'remove'].map((action) =>
      changes.filter((change) => change.action === action).map(({ file }) => fromRoot(root, file)),
    ) as [string[], string[]]
    if (call.json) terminal.printJson({ diagnostics: findings.diagnostics, written, removed })
    else if (changes.length === 0)
      terminal.print(folder || build.config.dts ? 'Everything is up to date.' : 'Nothing to write: "dts" is false.')
    else
      terminal.print(
        [...written.map((file) => `Wrote ${file}`), ...removed.map((file) => `Removed ${file}`)]
          .map(printable)
          .join('\n'),
      )
    return 0
  },
} satisfies Command

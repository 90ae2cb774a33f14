import { type Listing, listingOf } from '../../project/listing.ts'
import { printable } from '../../shared/text.ts'
import { printAnswer } from '../answer.ts'
import { type Command, unknownWord } from '../command.ts'
import { printFindings } from '../project.ts'
import { columns, type Terminal } from '../terminal.ts'

const DATA_WIDTH = 72

function brief(data: unknown): string {
  const text = JSON.stringify(data)
  return text === '{}' ? '' : text.length > DATA_WIDTH ? `${text.slice(0, DATA_WIDTH - 1)}…` : text
}

function asText(
  { plugins, extensions, skipped }: Listing,
  kinds: readonly string[],
  showsPlugins: boolean,
  { paint }: Terminal,
): string {
  const section = (title: string, rows: readonly string[][]): string =>
    [
      paint('bold', `${title} (${rows.length})`),
      ...(rows.length > 0 ? [columns(rows.map((row) => row.map(printable)))] : []),
    ].join('\n')
  const byKind = Map.groupBy(extensions, ({ kind }) => kind)
  return [
    ...(showsPlugins
      ? [
          section(
            'plugins',
            plugins.map(({ name, version, source, file }) => [name, version ?? '', source, file]),
          ),
        ]
      : []),
    ...kinds.map((kind) =>
      section(
        kind,
        (byKind.get(kind) ?? []).map(({ id, plugin, data }) => [id, plugin, brief(data)]),
      ),
    ),
    ...(showsPlugins && skipped.length > 0
      ? [
          section(
            'left out',
            skipped.map(({ what, reason }) => [what, reason]),
          ),
        ]
      : []),
  ].join('\n\n')
}

export default {
  positionals: ['[kind]'],
  examples: ['list', 'list commands --json', 'list --side client'],
  run: (call) =>
    printAnswer(call, 'list', async (build) => {
      const { terminal, json, positionals } = call
      if (!build.ok || !json) printFindings(call, build)
      if (!build.ok) return undefined

      const [kind] = positionals
      const kinds = [...build.model.tables.keys()]
      if (kind !== undefined && !kinds.includes(kind)) throw unknownWord('kind', kind, kinds)
      const listing = listingOf(build.model, build.config, kind)
      const text = json
        ? terminal.asJson(listing)
        : asText(listing, kind === undefined ? kinds : [kind], kind === undefined, terminal)
      return { text, isRepeatable: build.diagnostics.length === 0 }
    }),
} satisfies Command

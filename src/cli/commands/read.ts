import { tuneForReading } from '../../project/engine.ts'
import { createFiles } from '../../project/files.ts'
import { locatorFor } from '../../project/findings.ts'
import { createReader } from '../../reader/index.ts'
import type { Demand, Seen } from '../../reader/seen.ts'
import type { Span } from '../../shared/files.ts'
import { inFolder, installedFolderOf, isScript } from '../../shared/paths.ts'
import { printable, quote } from '../../shared/text.ts'
import { type Command, UsageError } from '../command.ts'
import { toJson } from '../read/json.ts'
import { toTree } from '../read/tree.ts'

const ABSENT: Seen = { type: 'primitive', value: undefined }

/** Asks for one path and nothing beside it. An array can only be asked for whole. */
function demandFor([key, ...rest]: readonly string[]): Demand {
  if (key === undefined || /^(?:\d+|length)$/.test(key)) return 'all'
  return { keys: new Map([[key, demandFor(rest)]]), rest: 'nothing' }
}

function memberOf(seen: Seen, key: string): Seen {
  switch (seen.type) {
    case 'unknown':
      return seen
    case 'object':
      return seen.members.get(key)?.value ?? seen.more ?? ABSENT
    case 'array':
      return key === 'length'
        ? { type: 'primitive', value: seen.items.length }
        : (seen.items[Number(key)]?.value ?? ABSENT)
    case 'code':
    case 'exotic': {
      const member = seen.type === 'code' ? seen.members?.get(key) : undefined
      return member?.value ?? { type: 'unknown', reason: `\`${key}\` is no plain data`, at: seen.at, chain: [] }
    }
    default:
      return ABSENT
  }
}

export default {
  positionals: ['<specifier>', '[dot.path]'],
  examples: ['read ./src/plugins/greeter.ts', 'read eslint-plugin-promise rules.param-names.meta --json'],
  async run({ positionals: [specifier = '', path], root, json, terminal }) {
    const files = createFiles({ root })
    const resolve = (name: string) => files.resolve(name, inFolder(root, 'index.js'), 'import')
    const asWritten = resolve(specifier)
    const file = asWritten.type === 'missing' ? resolve(`./${specifier}`) : asWritten
    if (file.type !== 'file') throw new UsageError(`${quote(specifier)} leads to no file.`)
    if (!isScript(file.file) && !file.file.endsWith('.json')) throw new UsageError(`${quote(specifier)} is no script.`)

    // A published package is hundreds of files as often as not.
    if (installedFolderOf(root, file.file)) tuneForReading()
    const keys = path ? path.split('.') : []
    const reader = createReader(files, { define: { 'process.env.NODE_ENV': '"production"' }, keepsPaths: true })
    const reading = reader.read({ file: file.file, demand: demandFor(keys) })
    const locate = locatorFor(root, (path) => files.read(path))
    const placeOf = (at: Span): string => {
      const { file: name, line, column } = locate(at)
      return `${name}:${line}:${column}`
    }

    let seen: Seen
    if (reading.type === 'read') seen = keys.reduce(memberOf, reading.value)
    else {
      const { type, message, at } = reading.failure
      if (type === 'syntax' || type === 'file') {
        terminal.warn(printable(`${placeOf(at)}: ${message}`))
        return 1
      }
      seen = { type: 'unknown', reason: message, at, chain: [] }
    }
    if (json) terminal.printJson(toJson(seen, placeOf))
    else terminal.print(toTree(seen, placeOf, terminal.paint))
    return 0
  },
} satisfies Command

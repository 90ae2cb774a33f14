import type { Contract, LifecycleMember } from '../compiler/config.ts'
import { literal as stringLiteral } from '../compiler/5-emit/modules/js.ts'
import { isRecord, type Json } from '../shared/json.ts'
import { printable } from '../shared/text.ts'
import type { Filling, Sample } from './sample.ts'

export interface Identity {
  readonly name: string
  readonly namespace: string
  /** A package has its own. */
  readonly version?: string
}

/** How the file gets its types: `Plugin` from the registry's d.ts, or from a contract's type. */
export interface Typing {
  readonly isTypeScript: boolean
  readonly from?: { readonly registry: string } | { readonly contract: string; readonly exportName: string }
}

const LIFECYCLE: Readonly<Record<LifecycleMember, string>> = {
  setup: 'setup() {},',
  teardown: 'teardown() {},',
  health: 'health: () => ({ ok: true }),',
}

/** As a person would write it. */
function literal(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`
  if (isRecord(value)) {
    const members = Object.entries(value).map(([key, each]) => `${keyOf(key)}: ${literal(each)}`)
    return members.length > 0 ? `{ ${members.join(', ')} }` : '{}'
  }
  return typeof value === 'string' ? stringLiteral(value) : JSON.stringify(value)
}

function keyOf(key: string): string {
  if (key === '__proto__') return `[${literal(key)}]`
  return /^[a-z_$][\w$]*$/i.test(key) ? key : literal(key)
}

const indent = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`)
const comment = (text: string): string => `// ${printable(text)}`

function fillingLines(key: string, filling: Filling, { isTypeScript }: Typing): string[] {
  if ('data' in filling) return [`${keyOf(key)}: ${literal(filling.data)},`]
  if (filling.stub === 'greeting') return [`${keyOf(key)}: () => 'Hello',`]
  // A function that only throws fits every function type. What `code()` wants is known to the type checker alone.
  const throws = `  throw new Error(${literal(`${key} is not written yet`)})`
  if (filling.stub === 'fn') return [`${keyOf(key)}() {`, throws, '},']
  return isTypeScript
    ? [`${keyOf(key)}: (() => {`, throws, '}) as never,']
    : [`${keyOf(key)}: /** @type {never} */ (() => {`, throws, '}),']
}

function sampleLines({ kind, name, body, optional, obstacle }: Sample, typing: Typing): string[] {
  const capabilities = Object.fromEntries([...kind.capabilities.keys()].map((each) => [each, true]))
  const declared = kind.capabilities.size > 0 ? [`capabilities: ${literal(capabilities)},`] : []
  let extension: string[]
  if ('data' in body || 'stub' in body) {
    extension = declared.length > 0 ? withCapabilities(name, body, capabilities) : fillingLines(name, body, typing)
  } else {
    const fields = [...body].flatMap(([key, filling]) => fillingLines(key, filling, typing))
    const more = optional.length > 0 ? [comment(`Optional: ${optional.join(', ')}.`)] : []
    extension = [`${keyOf(name)}: {`, ...indent([...declared, ...fields, ...more]), '},']
  }
  const lines = [`${keyOf(kind.name)}: {`, ...indent(extension), '},']
  return obstacle ? [`Finish this before you use it: ${obstacle}.`, ...lines].map(comment) : lines
}

/** A whole extension has no fields, so its capabilities go on the value itself. */
function withCapabilities(name: string, filling: Filling, capabilities: Json): string[] {
  if ('data' in filling)
    return [`${keyOf(name)}: ${literal(isRecord(filling.data) ? { ...filling.data, capabilities } : filling.data)},`]
  const stub = `() => { throw new Error(${literal(`${name} is not written yet`)}) }`
  return [`${keyOf(name)}: Object.assign(`, ...indent([`${stub},`, `${literal({ capabilities })},`]), '),']
}

function hookLines({ events }: Contract): string[] {
  const [first] = events.keys()
  if (first === undefined) return []
  const example = `hooks: { example: { on: ${literal(first)}, run(input, context) {} } },`
  return [`The events are ${[...events.keys()].join(', ')}.`, example].map(comment)
}

export function pluginSource(
  identity: Identity,
  contract: Contract,
  samples: readonly Sample[],
  typing: Typing,
): string {
  // A later minor version may add what this plugin uses, so a version asks for itself and those after it.
  const apiVersion = typeof contract.apiVersion === 'number' ? contract.apiVersion : `^${contract.version}`
  const members = [
    `meta: ${literal({ ...identity, apiVersion })},`,
    ...samples.flatMap((sample) => sampleLines(sample, typing)),
    ...hookLines(contract),
    ...new Set(contract.requires.map((member) => LIFECYCLE[member])),
  ]
  const object = ['{', ...indent(members), '}'].join('\n')

  const { isTypeScript, from } = typing
  if (!from) return `export default ${object}\n`
  const [module, argument] =
    'registry' in from
      ? [from.registry, '']
      : ['unplugin-registry', `<typeof import(${literal(from.contract)}).${from.exportName}>`]
  return isTypeScript
    ? `import type { Plugin } from ${literal(module)}\n\nexport default ${object} satisfies Plugin${argument}\n`
    : `/** @type {import(${literal(module)}).Plugin${argument.replaceAll('*/', '*\\/')}} */\nexport default ${object}\n`
}

import type { Node } from 'oxc-parser'
import { parse } from '../../syntax/parse.ts'
import { nameOf } from '../../syntax/tree.ts'
import { PLAIN } from '../heap/property.ts'
import type { Place, Primitive, Range, Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'

interface Member {
  readonly key: Node
  readonly value: Node
  /** What is inside it, by key or by index. */
  members?: Map<string | undefined, Member>
}

type Locate = () => Member | undefined

/** A value of the plugin's for what the real `JSON.parse` gave. */
export function fromJson(realm: Realm, json: unknown, locate?: Locate): Value {
  if (typeof json !== 'object' || json === null) return json as Primitive
  if (Array.isArray(json))
    return realm.array(json.map((item, index) => fromJson(realm, item, locate && child(locate, String(index)))))
  const object = realm.object()
  for (const [key, item] of Object.entries(json)) {
    const inner = locate && child(locate, key)
    realm.spend(2)
    object.toChange().set(key, {
      value: fromJson(realm, item, inner),
      flags: PLAIN,
      place: inner && new JsonPlace(realm.file, inner),
    })
  }
  return object
}

/** Places in a JSON file take a second parse, which waits until one is asked for. */
export function jsonFile(realm: Realm, text: string, json: unknown): Value {
  return fromJson(
    realm,
    json,
    once(() => {
      const parsed = parse('data.js', `(${text})`)
      const statement = parsed.problem ? undefined : parsed.program.body[0]
      return statement?.type === 'ExpressionStatement' ? { key: statement, value: statement.expression } : undefined
    }),
  )
}

function once(locate: Locate): Locate {
  let found: ReturnType<Locate> | null = null
  return () => (found === null ? (found = locate()) : found)
}

function child(parent: Locate, key: string): Locate {
  return () => {
    const member = parent()
    return member && (member.members ??= membersOf(member.value)).get(key)
  }
}

function membersOf(node: Node): Map<string | undefined, Member> {
  if (node.type === 'ArrayExpression') {
    return new Map(node.elements.map((item, index) => [String(index), { key: item!, value: item! }]))
  }
  const members = node.type === 'ObjectExpression' ? node.properties.filter((one) => one.type === 'Property') : []
  return new Map(members.map(({ key, value }) => [nameOf(key, false), { key, value }]))
}

/** Takes back the parenthesis that was put before the text. */
const shifted = (node: Range | undefined): Range => ({ start: (node?.start ?? 1) - 1, end: (node?.end ?? 1) - 1 })

class JsonPlace implements Place {
  readonly file: string
  readonly #locate: Locate

  constructor(file: string, locate: Locate) {
    this.file = file
    this.#locate = locate
  }

  get key(): Range {
    return shifted(this.#locate()?.key)
  }

  get value(): Range {
    return shifted(this.#locate()?.value)
  }
}

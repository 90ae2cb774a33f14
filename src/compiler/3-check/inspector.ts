import * as report from '../../diagnostics/catalogue/check.ts'
import * as reportReading from '../../diagnostics/catalogue/read.ts'
import type { Problem, Report } from '../../diagnostics/problem.ts'
import type { Member, ReadFailure, Seen, SeenObject, SeenUnknown } from '../../reader/seen.ts'
import type { Span } from '../../shared/files.ts'
import type { Json } from '../../shared/json.ts'
import { isRelative } from '../../shared/paths.ts'
import { quote } from '../../shared/text.ts'
import { NAME } from '../names.ts'

export type Keys = readonly (string | number)[]

/** A value, and the expression that put it where it is. */
export type Placed = Pick<Member, 'value' | 'valueAt'>

/** Words a value of the wrong sort. Each part of a plugin has its own code for that. */
export type WrongValue = Report<{ keys: Keys; expected: string; actual: string }>

export const isUndefined = (seen: Seen): boolean => seen.type === 'primitive' && seen.value === undefined

/** A member, unless it is missing or undefined. */
export function present(seen: Seen, key: string): Member | undefined {
  const member = seen.type === 'object' || seen.type === 'code' ? seen.members?.get(key) : undefined
  return member && !isUndefined(member.value) ? member : undefined
}

const CODE_FORMS = { function: 'a function', class: 'a class', asset: 'an imported file', jsx: 'JSX' }

export function describeSeen(seen: Seen): string {
  switch (seen.type) {
    case 'primitive':
      if (typeof seen.value === 'string') return quote(seen.value)
      return typeof seen.value === 'bigint' ? `${seen.value}n` : Object.is(seen.value, -0) ? '-0' : String(seen.value)
    case 'object':
      return seen.isInstance ? 'a class instance' : 'an object'
    case 'array':
      return 'a list'
    case 'code':
      return CODE_FORMS[seen.form]
    case 'exotic':
      return `a ${seen.name}`
    case 'cycle':
      return 'an object inside itself'
    default:
      return 'a primitive value'
  }
}

const isJsonPrimitive = (value: unknown): value is Json =>
  typeof value === 'number'
    ? Number.isFinite(value) && !Object.is(value, -0)
    : value !== undefined && typeof value !== 'bigint'

/** A name that leads to no file may be an external or a virtual module, so it is for the bundler to judge. */
const failsWhenRun = ({ type, specifier }: ReadFailure): boolean =>
  type !== 'limit' && (specifier === undefined || isRelative(specifier))

/** Looks at what the reader saw, and collects what is wrong with it. A method that gives nothing has reported why. */
export class Inspector {
  readonly problems: Problem[] = []
  /** Whether some names may have gone unseen. */
  isPartial = false

  add(problem: Problem): undefined {
    this.problems.push(problem)
  }

  unreadable(unknown: SeenUnknown, at: Span, keys: Keys, couldBeCode = false): undefined {
    return this.add(reportReading.unknownValue(unknown, at, { keys, couldBeCode }))
  }

  refuse({ value, valueAt }: Placed, keys: Keys, expected: string, wrong: WrongValue = report.wrongField): undefined {
    if (value.type === 'unknown') return this.unreadable(value, valueAt, keys)
    return this.add(wrong({ keys, expected, actual: describeSeen(value) }, valueAt))
  }

  /** An object whose keys are all known. */
  object(placed: Placed, keys: Keys, wrong?: WrongValue): SeenObject | undefined {
    const { value } = placed
    if (value.type !== 'object') return this.refuse(placed, keys, 'an object', wrong)
    return value.more ? this.unreadable(value.more, placed.valueAt, keys) : value
  }

  /** Checks each member of an object that maps names to extensions, hooks or configs. */
  eachNamed<T>(
    plugin: SeenObject,
    key: string,
    check: (name: string, member: Member) => T | undefined,
    pattern?: RegExp,
  ): T[] {
    const results: T[] = []
    const placed = present(plugin, key)
    const object = placed && this.object(placed, [key])
    if (placed && !object) this.isPartial = true
    object?.members.forEach((member, name) => {
      if (!NAME.test(name)) this.add(report.badName({ key, name }, member.keyAt))
      else if (pattern && !pattern.test(name)) this.add(report.nameOutsidePattern({ key, name, pattern }, member.keyAt))
      const result = check(name, member)
      if (result) results.push(result)
    })
    return results
  }

  knownKeys(object: SeenObject, keys: Keys, known: readonly string[]): void {
    object.members.forEach((member, key) => {
      if (!known.includes(key)) this.add(report.unknownKey({ keys, key, known }, member.keyAt))
    })
  }

  primitive<T>(
    placed: Placed,
    keys: Keys,
    expected: string,
    fits: (value: unknown) => value is T,
    wrong?: WrongValue,
  ): T | undefined {
    const { value } = placed
    return value.type === 'primitive' && fits(value.value) ? value.value : this.refuse(placed, keys, expected, wrong)
  }

  /** Code need not be readable, so only what is known to be no function is refused. */
  callable(placed: Placed, keys: Keys): void {
    const { value } = placed
    if (value.type === 'unknown' && value.failure && failsWhenRun(value.failure))
      this.unreadable(value, placed.valueAt, keys)
    else if (value.type === 'unknown' ? value.isPrimitive : value.type !== 'code' || value.form === 'jsx') {
      this.add(report.wrongField({ keys, expected: 'a function', actual: describeSeen(value) }, placed.valueAt))
    }
  }

  /** The value, if JSON would hold it unchanged. A key whose value is undefined counts as absent. */
  json(placed: Placed, keys: Keys, couldBeCode = false): Json | undefined {
    if (placed.value.type === 'primitive' && isJsonPrimitive(placed.value.value)) return placed.value.value
    const before = this.problems.length
    const value = this.#toJson(placed, [...keys], couldBeCode)
    return this.problems.length === before ? value : undefined
  }

  #inner(item: Placed, key: string | number, keys: (string | number)[], couldBeCode: boolean): Json {
    if (item.value.type === 'primitive' && isJsonPrimitive(item.value.value)) return item.value.value
    keys.push(key)
    const json = this.#toJson(item, keys, couldBeCode)
    keys.pop()
    return json ?? null
  }

  /** For all but a primitive that JSON can hold. */
  #toJson(placed: Placed, keys: (string | number)[], couldBeCode: boolean): Json | undefined {
    const { value } = placed
    if (value.type === 'array') return value.items.map((item, index) => this.#inner(item, index, keys, couldBeCode))
    if (value.type === 'unknown') return this.unreadable(value, placed.valueAt, keys, couldBeCode)
    if (value.type !== 'object' || value.isInstance) {
      return this.add(report.notJson({ keys, actual: describeSeen(value), couldBeCode }, placed.valueAt))
    }
    if (value.more) return this.unreadable(value.more, placed.valueAt, keys, couldBeCode)

    let object: Record<string, Json> = {}
    value.members.forEach((member, key) => {
      if (isUndefined(member.value)) return
      const json = this.#inner(member, key, keys, couldBeCode)
      // Assigning this key would set the prototype, and a computed key in a literal does not.
      if (key === '__proto__') object = { ...object, [key]: json }
      else object[key] = json
    })
    return object
  }
}

/** Where the value at a path inside another was written, or the nearest one around it. */
export function placeInside(placed: Placed, path: readonly PropertyKey[]): Span {
  let current = placed
  for (const key of path) {
    const { value } = current
    const next =
      value.type === 'object'
        ? value.members.get(String(key))
        : value.type === 'array'
          ? value.items[Number(key)]
          : undefined
    if (!next) break
    current = next
  }
  return current.valueAt
}

export const isText = (value: unknown): value is string => typeof value === 'string'

export const isBoolean = (value: unknown): value is boolean => typeof value === 'boolean'

import type { ArrayExpression } from 'oxc-parser'
import type { Span } from '../shared/files.ts'
import { attempt, Exit } from './doubt/exit.ts'
import { exoticOf } from './exotic.ts'
import { isFunction, Obj, slotOf } from './heap/object.ts'
import { ACCESSOR, ENUMERABLE, MAYBE, type Property } from './heap/property.ts'
import { type Step, Unknown } from './heap/unknown.ts'
import type { Range, Value } from './heap/value.ts'
import { LIMITS } from './limits.ts'
import { getOwn, moreKeys, ownKeys } from './operations/own.ts'
import { get } from './operations/properties.ts'
import { inFull, type Realm } from './realm.ts'
import type { Demand, Member, Seen, SeenArray, SeenCode, SeenObject, SeenUnknown } from './seen.ts'

const UNEXAMINED: Seen = { type: 'unexamined' }
const CYCLE: Seen = { type: 'cycle' }

const spanOf = (file: string, { start, end }: Range): Span => ({ file, start, end })
const placeOf = (object: Obj): Span => spanOf(object.file, object.node)

/** The unread packages that the first few levels of plain data wait for. */
function unreadInside(value: Value, depth = 3): readonly string[] {
  if (value instanceof Unknown) return value.unread
  if (!(value instanceof Obj) || value.slot || depth === 0) return []
  return [...value.properties.values()].flatMap((property) => unreadInside(property.value, depth - 1))
}

/** Copies what is demanded of a value out of the heap, as plain data. */
export class Snapshot {
  /** The unread packages that stand between the demand and an answer. */
  readonly unread = new Set<string>()
  readonly #realm: Realm
  readonly #ancestors: Obj[] = []
  #size = 0
  #text = 0

  constructor(realm: Realm) {
    this.#realm = realm
  }

  see(value: Value, demand: Demand, at: Span): Seen {
    this.#grow(value)
    if (typeof value === 'symbol') return { type: 'exotic', at, name: 'symbol' }
    if (typeof value !== 'object' || value === null) return { type: 'primitive', value }
    if (demand === 'nothing') return UNEXAMINED
    if (value instanceof Unknown) return this.#seeUnknown(value, demand, at)
    if (this.#ancestors.includes(value)) return CYCLE
    if (this.#ancestors.push(value) > LIMITS.resultDepth) this.#exceed(`is more than ${LIMITS.resultDepth} levels deep`)
    const seen = this.#seeObject(value, demand)
    this.#ancestors.pop()
    return seen
  }

  #grow(value: Value): void {
    this.#size += value instanceof Obj ? 4 : 1
    if (typeof value === 'string') this.#text += value.length
    if (this.#size > LIMITS.resultSize) this.#exceed(`has more than ${inFull(LIMITS.resultSize)} parts`)
    if (this.#text > LIMITS.resultText) this.#exceed(`has more than ${inFull(LIMITS.resultText)} characters of text`)
  }

  #exceed(how: string): never {
    const [outermost] = this.#ancestors
    if (outermost?.file) Object.assign(this.#realm, { file: outermost.file, node: outermost.node })
    return this.#realm.exceed(`The exported value ${how}.`)
  }

  #seeUnknown(value: Unknown, demand: Demand, at: Span): Seen {
    if (value.code) return { type: 'code', form: value.code, at: value.origin.at }
    const isCode = value.options ? value.options.every(isFunction) : value.type === 'function'
    if (isCode && typeof demand === 'string') return { type: 'code', form: 'function', at }
    return this.unknown(value)
  }

  unknown({ origin, trail, unread, isPrimitive }: Unknown): SeenUnknown {
    for (const folder of unread) this.unread.add(folder)
    const chain: Pick<Step, 'message' | 'at'>[] = []
    const overlaps = (left: Span, right: Span) =>
      left.file === right.file && left.start < right.end && right.start < left.end
    for (let step = trail; step; step = step.previous) {
      const { message, at } = step
      if (!overlaps(origin.at, at) && !chain.some((later) => overlaps(later.at, at))) chain.unshift({ message, at })
    }
    const { reason, at, failure } = origin
    return { type: 'unknown', reason, at, chain, ...(isPrimitive && { isPrimitive }), ...(failure && { failure }) }
  }

  #seeObject(object: Obj, demand: Exclude<Demand, 'nothing'>): Seen {
    if (isFunction(object)) return this.#seeFunction(object, demand)
    const at = placeOf(object)
    if (object.items) return this.#seeArray(object, demand)
    if (object.slot?.type === 'Proxy') return this.unknown(new Unknown({ reason: 'a Proxy decides what it holds', at }))
    const exotic = exoticOf(object, (inner) => this.see(inner, 'all', at))
    if (exotic) return exotic instanceof Unknown ? this.unknown(exotic) : { type: 'exotic', at, ...exotic }
    const isInstance = object.proto !== null && object.proto !== this.#realm.intrinsic('Object.prototype')
    if (demand === 'type') return { type: 'object', at, members: new Map(), isInstance }
    if (object.escaped && object.lock === 'open') return this.unknown(object.escaped)
    if (object.born.module === this.#realm.world) {
      return this.unknown(this.#realm.unknown('what a built-in holds is only known at run time'))
    }
    return this.#seeMembers(object, demand, { type: 'object', at, members: new Map(), isInstance })
  }

  #seeFunction(fn: Obj, demand: Demand): SeenCode {
    const form = slotOf(fn, 'closure')?.blueprint ? 'class' : 'function'
    const at = fn.file ? placeOf(fn) : this.#realm.here()
    // Unknown code may have added any key, but a function that was only handed to it is still plain code.
    const keys =
      typeof demand === 'string'
        ? []
        : [...(demand.keys ?? [])].filter(([key]) => fn.properties.get(key)?.flags! & ENUMERABLE)
    if (keys.length === 0) return { type: 'code', at, form }
    const members = new Map(keys.map(([key, inner]) => [key, this.#member(fn, key, this.#read(fn, key), inner)]))
    return { type: 'code', at, form, members }
  }

  #seeArray(array: Obj, demand: Demand): SeenArray | SeenUnknown {
    const at = placeOf(array)
    if (demand !== 'all') return { type: 'array', at, items: [] }
    if (array.doubt) return this.unknown(array.doubt)
    const { elements } = array.node as Partial<ArrayExpression>
    const isAsWritten =
      elements?.length === array.items!.length && elements.every((one) => one?.type !== 'SpreadElement')
    const items = Array.from(array.items!, (item, index) => {
      const valueAt = isAsWritten && elements[index] ? spanOf(array.file, elements[index]) : at
      return { value: this.see(item, demand, valueAt), valueAt }
    })
    return { type: 'array', at, items }
  }

  #seeMembers(object: Obj, demand: Exclude<Demand, 'nothing' | 'type'>, seen: SeenObject): SeenObject {
    const realm = this.#realm
    const { keys: named, rest } = demand === 'all' ? { keys: undefined, rest: demand } : demand
    let more = moreKeys(object)
    // Every getter runs before any value is looked into, as with `Object.entries`.
    const found: [key: string, value: Value, demand: Demand][] = []
    for (const key of ownKeys(realm, object)) {
      const stored = object.properties.get(key)
      if (typeof key !== 'string' || !stored || !(stored.flags & ENUMERABLE)) continue
      const inner = named?.get(key) ?? rest
      if (stored.flags & MAYBE) more ??= stored.doubt
      found.push([key, this.#valueOf(object, key, stored, inner), inner])
    }
    for (const [key, inner] of named ?? []) {
      if (object.properties.get(key)?.flags! & ENUMERABLE || !this.#mayHold(object, key)) continue
      found.push([key, this.#read(object, key), inner])
    }
    const members = seen.members as Map<string, Member>
    for (const [key, value, inner] of found) members.set(key, this.#member(object, key, value, inner))
    return more ? { ...seen, more: this.unknown(more) } : seen
  }

  #valueOf(object: Obj, key: string, { flags, value, binding, doubt }: Property, demand: Demand): Value {
    if (flags & MAYBE) return doubt!.madeFrom([value], 'primitive').derive()
    if (!(flags & ACCESSOR) && !binding && !object.escaped) return value
    if (demand === 'nothing' && flags & ACCESSOR) return object
    const { size } = this.#realm.modules.loaded
    const read = this.#read(object, key)
    // The getters that follow may each load a module too, all for nothing if the read has to start again.
    if (demand === 'all' && this.#realm.modules.loaded.size > size)
      this.#realm.modules.packages.needLight(unreadInside(read))
    return read
  }

  /** Whether a key is hidden or inherited, from anything but a built-in. */
  #mayHold(object: Obj, key: string): boolean {
    let holder: Value = object
    for (; holder instanceof Obj && holder.born.module !== this.#realm.world; holder = holder.proto) {
      if (holder === object ? holder.properties.has(key) : getOwn(this.#realm, holder, key)) return true
    }
    return holder instanceof Unknown
  }

  #read(object: Obj, key: string): Value {
    const outcome = attempt(() => get(this.#realm, object, key))
    return outcome instanceof Exit ? new Unknown({ reason: 'reading it throws', at: this.#realm.thrownAt! }) : outcome
  }

  #member(object: Obj, key: string, value: Value, demand: Demand): Member {
    let holder = object
    while (!holder.properties.has(key) && holder.proto instanceof Obj) holder = holder.proto
    const place = holder.properties.get(key)?.place
    const keyAt = place ? spanOf(place.file, place.key) : placeOf(object)
    const valueAt = place ? spanOf(place.file, place.value) : keyAt
    return { value: this.see(value, demand, valueAt), keyAt, valueAt }
  }
}

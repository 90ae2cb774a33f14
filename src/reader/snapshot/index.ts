import type { ArrayExpression } from 'oxc-parser'
import type { Span } from '../../shared/files.ts'
import { isFunction, Obj, slotOf } from '../heap/object.ts'
import type { Property } from '../heap/property.ts'
import { type Step, Unknown } from '../heap/unknown.ts'
import type { Place, Value } from '../heap/value.ts'
import { LIMITS } from '../limits.ts'
import { isPlainData } from '../operations/own.ts'
import { inFull, type Realm } from '../realm.ts'
import type { Demand, Member, Seen, SeenArray, SeenCode, SeenObject, SeenUnknown } from '../seen.ts'
import { exoticOf } from './exotic.ts'
import { PlacedMember, spanOf } from './member.ts'
import { isEnumerable, type Listed, listMembers, placeOfMember, readMember } from './members.ts'

const UNEXAMINED: Seen = { type: 'unexamined' }
const EVERYTHING: Exclude<Demand, string> = { rest: 'all' }
const CYCLE: Seen = { type: 'cycle' }

const placeOf = (object: Obj): Span => spanOf(object.file, object.node)

/** Copies what is demanded of a value out of the heap, as plain data. */
export class Snapshot {
  /** The unread packages that stand between the demand and an answer. */
  readonly unread = new Set<string>()
  parts = 0
  readonly #realm: Realm
  readonly #ancestors: Obj[] = []
  #text = 0

  constructor(realm: Realm) {
    this.#realm = realm
  }

  see(value: Value, demand: Demand, from: Pick<Member, 'valueAt'>): Seen {
    if (typeof value === 'string' && (this.#text += value.length) > LIMITS.resultText) {
      this.#exceed(`has more than ${inFull(LIMITS.resultText)} characters of text`)
    }
    if (++this.parts > LIMITS.resultSize) this.#exceed(`has more than ${inFull(LIMITS.resultSize)} parts`)
    if (typeof value === 'symbol') return { type: 'exotic', at: from.valueAt, name: 'symbol' }
    if (typeof value !== 'object' || value === null) return { type: 'primitive', value }
    if (demand === 'nothing') return UNEXAMINED
    if (value instanceof Unknown) return this.#seeUnknown(value, demand, from.valueAt)
    if (this.#ancestors.includes(value)) return CYCLE
    if (this.#ancestors.push(value) > LIMITS.resultDepth) this.#exceed(`is more than ${LIMITS.resultDepth} levels deep`)
    this.parts += 3
    const seen = this.#seeObject(value, demand)
    this.#ancestors.pop()
    return seen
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
    return this.#describe(value)
  }

  #describe({ origin, trail, unread, isPrimitive }: Unknown): SeenUnknown {
    // What is unknown for another reason too seldom becomes known, and in a published plugin each try costs much.
    if (origin.isUnread || !this.#realm.modules.packages.isEntryInstalled)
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
    if (object.slot?.type === 'Proxy')
      return this.#describe(new Unknown({ reason: 'a Proxy decides what it holds', at }))
    const exotic = object.slot && exoticOf(object, (inner) => this.see(inner, 'all', { valueAt: at }))
    if (exotic) return exotic instanceof Unknown ? this.#describe(exotic) : { type: 'exotic', at, ...exotic }
    const isInstance = object.proto !== null && object.proto !== this.#realm.objectPrototype
    if (demand === 'type') return { type: 'object', at, members: new Map(), isInstance }
    if (object.escaped && object.lock === 'open') return this.#describe(object.escaped)
    if (object.born.module === this.#realm.world) {
      return this.#describe(this.#realm.unknown('what a built-in holds is only known at run time'))
    }
    return this.#seeMembers(object, demand, at, isInstance)
  }

  #seeFunction(fn: Obj, demand: Demand): SeenCode {
    const form = slotOf(fn, 'closure')?.blueprint ? 'class' : 'function'
    const at = fn.file ? placeOf(fn) : this.#realm.here()
    if (typeof demand === 'string') return { type: 'code', at, form }
    // Unknown code may have added any key, but a function that was only handed to it is still plain code.
    const members = new Map<string, Member>()
    for (const [key, inner] of demand.keys ?? []) {
      if (isEnumerable(fn, key))
        members.set(key, this.#member(readMember(this.#realm, fn, key), placeOfMember(fn, key), inner, at))
    }
    return members.size > 0 ? { type: 'code', at, form, members } : { type: 'code', at, form }
  }

  #seeArray(array: Obj, demand: Demand): SeenArray | SeenUnknown {
    const at = placeOf(array)
    if (demand !== 'all') return { type: 'array', at, items: [] }
    if (array.doubt) return this.#describe(array.doubt)
    const { elements } = array.node as Partial<ArrayExpression>
    const isAsWritten =
      elements?.length === array.items!.length && elements.every((one) => one?.type !== 'SpreadElement')
    const items: Member[] = []
    for (let index = 0; index < array.items!.length; index++) {
      const element = isAsWritten && elements[index]
      const place = element ? { file: array.file, key: element, value: element } : undefined
      items.push(this.#member(array.items![index], place, demand, at))
    }
    return array.size > items.length ? { type: 'array', at, items, hasNames: true } : { type: 'array', at, items }
  }

  #seeMembers(object: Obj, demand: Exclude<Demand, 'nothing' | 'type'>, at: Span, isInstance: boolean): SeenObject {
    const asked = demand === 'all' ? EVERYTHING : demand
    const listed = !isInstance && isPlainData(object) ? undefined : listMembers(this.#realm, object, asked)
    const members = new Map<string, Member>()
    const properties: Listed['members'] = listed?.members ?? (object.properties as ReadonlyMap<string, Property>)
    properties.forEach(({ value, place }, key) =>
      members.set(key, this.#member(value, place, asked.keys?.get(key) ?? asked.rest, at)),
    )
    if (!listed?.more) return { type: 'object', at, members, isInstance }
    return { type: 'object', at, members, isInstance, more: this.#describe(listed.more) }
  }

  #member(value: Value, place: Place | undefined, demand: Demand, around: Span): Member {
    const member = new PlacedMember(UNEXAMINED, place, around)
    member.value = this.see(value, demand, member)
    return member
  }
}

import type { Era, Watch } from './cell.ts'
import type { Property } from './property.ts'
import type { Slot } from './slot.ts'
import { Table } from './table.ts'
import type { Unknown } from './unknown.ts'
import type { Key, Range, Value } from './value.ts'

export type Prototype = Obj | Unknown | null

/** How far an object is closed. Properties carry their own flags, so the last two matter only for items. */
export type Lock = 'open' | 'closed' | 'sealed' | 'frozen'

export interface ObjState {
  readonly proto: Prototype
  readonly properties: ReadonlyMap<Key, Property>
  readonly items: Value[] | undefined
  readonly table: Table | undefined
  readonly lock: Lock
  readonly more: Unknown | undefined
  readonly isIrregular: boolean
  readonly escaped: Unknown | undefined
  readonly watches: readonly Watch[] | undefined
}

/**
 * Any object, array or function. One class for all keeps the hot paths on one shape. Here and in the other classes that
 * are made by the thousand, fields are only declared, since a real field is set twice.
 */
export class Obj {
  declare readonly born: Era
  /** The era in which it was last saved. */
  declare era: Era
  declare readonly file: string
  declare readonly node: Range
  declare readonly slot: Slot | undefined
  declare proto: Prototype
  /** An array's items. */
  declare items: Value[] | undefined
  declare table: Table | undefined
  declare lock: Lock
  /** It may have other keys, with this for their value. For an array, a Map or a Set, this is all that is known. */
  declare more: Unknown | undefined
  /** Whether those other keys may be accessors or read-only. */
  declare isIrregular: boolean
  /** Why unknown code has it. */
  declare escaped: Unknown | undefined
  declare watches: readonly Watch[] | undefined
  /** Adds the properties that it starts with. Most functions and built-ins are never asked for one. */
  declare fill: ((self: Obj, properties: Map<Key, Property>) => void) | undefined
  declare private stored: Map<Key, Property> | undefined
  /** Whether a saved state has the same Map. Most saves are for a change to something else. */
  declare private isShared: boolean

  constructor(era: Era, file: string, node: Range, proto: Prototype, slot?: Slot) {
    this.born = this.era = era
    this.file = file
    this.node = node
    this.proto = proto
    this.slot = slot
    this.items = undefined
    this.table = undefined
    this.lock = 'open'
    this.more = undefined
    this.isIrregular = false
    this.escaped = undefined
    this.watches = undefined
    this.fill = undefined
    this.stored = undefined
    this.isShared = false
  }

  get properties(): ReadonlyMap<Key, Property> {
    return this.stored ?? this.toChange()
  }

  /** Its properties, for a change that is made at once. */
  toChange(): Map<Key, Property> {
    if (this.isShared) this.stored = new Map(this.stored)
    this.isShared = false
    if (!this.stored) {
      this.stored = new Map()
      this.fill?.(this, this.stored)
    }
    return this.stored
  }

  get size(): number {
    return (this.stored?.size ?? 0) + (this.items?.length ?? 0) + (this.table?.rows.length ?? 0)
  }

  /** Why its items or rows can't be listed. */
  get doubt(): Unknown | undefined {
    return this.more ?? (this.lock === 'frozen' && !this.table ? undefined : this.escaped)
  }

  save(): ObjState {
    const { proto, properties, lock, more, isIrregular, escaped, watches } = this
    this.isShared = true
    const table = this.table && new Table(this.table)
    return { proto, properties, items: this.items?.slice(), table, lock, more, isIrregular, escaped, watches }
  }

  /** Whether a state differs from its own at most by who has it or watches it. */
  holdsAs({ properties, proto, lock, more, isIrregular, items, table }: ObjState): boolean {
    if (properties !== this.stored || proto !== this.proto || lock !== this.lock) return false
    return more === this.more && isIrregular === this.isIrregular && !items && table?.rows === this.table?.rows
  }

  restore(state: ObjState): void {
    this.proto = state.proto
    this.stored = state.properties as Map<Key, Property>
    this.isShared = true
    this.items = state.items?.slice()
    this.table = state.table && new Table(state.table)
    this.lock = state.lock
    this.more = state.more
    this.isIrregular = state.isIrregular
    this.escaped = state.escaped
    this.watches = state.watches
  }
}

export function isFunction(value: Value): value is Obj & { readonly slot: Slot } {
  if (!(value instanceof Obj)) return false
  const { slot } = value
  return slot?.type === 'closure' || slot?.type === 'native' || (slot?.type === 'Proxy' && isFunction(slot.target))
}

export function slotOf<Type extends Slot['type']>(value: Value, type: Type): (Slot & { type: Type }) | undefined {
  return value instanceof Obj && value.slot?.type === type ? (value.slot as Slot & { type: Type }) : undefined
}

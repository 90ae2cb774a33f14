import type { Cell, CellState } from '../heap/cell.ts'
import { Obj, type ObjState } from '../heap/object.ts'
import { ACCESSOR, DOUBTS, LOOSE, looseProperty, MAYBE, type Property, UNORDERED } from '../heap/property.ts'
import { type Binding, type BindingState, UNSET } from '../heap/scope.ts'
import { Table } from '../heap/table.ts'
import { leadsToObjects, type Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'
import { either } from './either.ts'
import { contentsOf, escape, reapplyDoubts, referencesOf } from './escape.ts'

/** The meeting of some paths, whose states it makes one. */
export class Join {
  readonly #realm: Realm
  readonly #cause: Unknown
  readonly #afterwards: (() => void)[] = []

  constructor(realm: Realm, cause: Unknown) {
    this.#realm = realm
    this.#cause = cause
  }

  /** Makes a cell allow for the other paths' states as well as its own. */
  cell(cell: Cell, others: readonly CellState[]): void {
    let mayHoldMore = false
    for (let index = 0; index < others.length; index++) {
      const other = others[index]!
      this.#doubts(cell, other)
      if (cell.holdsAs(other as never)) continue
      mayHoldMore = true
      if (cell instanceof Obj) this.#objects(cell, other as ObjState)
      else this.#variables(cell, other as BindingState)
    }
    // A doubt has already spread, on the path where it arose, to all that the cell held there.
    if (mayHoldMore) this.#afterwards.push(() => reapplyDoubts(this.#realm, cell))
  }

  /** Escapes spread from cell to cell, so they wait until every cell has its state. */
  finish(): void {
    this.#afterwards.forEach((work) => work())
  }

  #doubts(cell: Cell, other: CellState): void {
    if (other.escaped && !cell.escaped) cell.escaped = this.#lose(other.escaped)
    const watches =
      other.watches === cell.watches ? undefined : other.watches?.filter((watch) => !cell.watches?.includes(watch))
    if (watches?.length) cell.watches = this.#lose([...(cell.watches ?? []), ...watches])
  }

  #variables(cell: Binding, { value }: BindingState): void {
    // A path on which the variable isn't set yet can't read it.
    if (value !== UNSET) cell.value = cell.value === UNSET ? value : this.#values(cell.value, value)
  }

  #lose<T>(result: T): T {
    this.#realm.journal.losses++
    return result
  }

  #values(own: Value, other: Value): Value {
    if (this.#realm.journal.isWidening && own !== other && leadsToObjects(other)) other = this.#letGo([other])
    // A counter would only wear out its options, one round at a time.
    if (this.#realm.journal.isRepeating && typeof other === 'number' && own !== other)
      other = this.#cause.derive({ type: 'number' })
    const value = either(own, other, this.#cause)
    return Object.is(value, own) ? own : this.#lose(value)
  }

  #objects(own: Obj, other: ObjState): void {
    this.#realm.spend(own.size * 2)
    if (own.proto !== other.proto || own.lock !== other.lock) {
      own.escaped ??= this.#lose(this.#cause)
      if (own.proto !== other.proto) own.proto = this.#letGo([own.proto, other.proto])
      if (own.lock !== other.lock) own.lock = 'open'
    }
    if (other.isIrregular && !own.isIrregular) own.isIrregular = this.#lose(true)
    if (own.properties !== other.properties) this.#properties(own, other)
    if (own.more || other.more || !this.#items(own, other) || !this.#rows(own, other)) this.#blur(own, other)
  }

  #letGo(values: readonly Value[]): Unknown {
    this.#afterwards.push(() => escape(this.#realm, values, this.#cause))
    return this.#cause.madeFrom(values).with({ holds: [] })
  }

  #blur(own: Obj, other: ObjState): void {
    const start = own.more ?? this.#lose(this.#cause.madeFrom(contentsOf(own)))
    own.more = [other.more, ...contentsOf(other)].reduce((all, value) => this.#values(all, value), start) as Unknown
    own.items &&= []
    own.table &&= new Table()
  }

  #items({ items }: Obj, { items: others }: ObjState): boolean {
    if (!items || !others) return true
    if (items.length !== others.length) return false
    for (let index = 0; index < items.length; index++) {
      if (index in items !== index in others) return false
      if (index in items) items[index] = this.#values(items[index], others[index])
    }
    return true
  }

  #rows({ table }: Obj, other: ObjState): boolean {
    if (!table || !other.table || table.rows === other.table.rows) return true
    const { rows } = other.table
    const isAlike = (_: unknown, index: number): boolean =>
      !table.rows[index] === !rows[index] && Object.is(table.rows[index]?.[0], rows[index]?.[0])
    if (table.rows.length !== rows.length || !rows.every(isAlike)) return false
    for (const [key, value] of other.table.present) table.set(key, this.#values(table.find(key)![1], value))
    return true
  }

  #properties(own: Obj, other: ObjState): void {
    const properties = own.toChange()
    const otherOrder = [...other.properties.keys()].filter((key) => properties.has(key))
    let position = 0
    for (const [key, property] of properties) {
      const counterpart = other.properties.get(key)
      if (counterpart) {
        const joined = this.#property(property, counterpart)
        properties.set(key, otherOrder[position++] === key ? joined : this.#doubt(joined, UNORDERED))
      } else properties.set(key, this.#lone(property, other.more))
    }
    for (const [key, property] of other.properties) {
      if (!properties.has(key)) properties.set(key, this.#lose(this.#lone(property, own.more)))
    }
  }

  /** A property that only one path has for certain. */
  #lone(property: Property, more: Unknown | undefined): Property {
    const joined = more ? this.#property(property, { value: more, flags: property.flags & ~ACCESSOR }) : property
    return this.#doubt(joined, MAYBE | UNORDERED)
  }

  #property(own: Property, other: Property): Property {
    if (own === other) return own
    const isAlike =
      (own.flags & ~DOUBTS) === (other.flags & ~DOUBTS) &&
      own.getter === other.getter &&
      own.setter === other.setter &&
      own.binding === other.binding
    if (!isAlike || (own.flags | other.flags) & LOOSE) {
      const cause = this.#letGo([own.doubt, other.doubt, ...referencesOf(own), ...referencesOf(other)])
      return own.flags & LOOSE ? own : this.#lose(looseProperty(cause, own))
    }
    const value = this.#values(own.value, other.value)
    return this.#doubt(Object.is(value, own.value) ? own : { ...own, value }, other.flags & DOUBTS, other.doubt)
  }

  #doubt(property: Property, flags: number, cause = this.#cause): Property {
    if ((property.flags & flags) === flags) return property
    return this.#lose({ ...property, flags: property.flags | flags, doubt: property.doubt ?? cause })
  }
}

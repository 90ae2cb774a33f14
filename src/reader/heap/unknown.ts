import type { Span } from '../../shared/files.ts'
import type { ReadFailure } from '../seen.ts'
import { isPrimitive, type Value } from './value.ts'

export type KnownType = 'string' | 'number' | 'boolean' | 'primitive' | 'object' | 'function'

/** One place that an unknown value passed through. */
export interface Step {
  readonly message: string
  readonly at: Span
  readonly previous: Step | undefined
  readonly count: number
}

/** Why something can't be known. All that is worked out from an unknown value shares its origin. */
export interface Origin {
  readonly reason: string
  readonly at: Span
  readonly failure?: ReadFailure | undefined
  /** Whether it is only that a package hasn't been read. */
  readonly isUnread?: boolean
}

interface Facts {
  readonly trail?: Step | undefined
  readonly unread?: readonly string[]
  readonly holds?: readonly Value[]
  readonly options?: readonly Value[] | undefined
  readonly type?: KnownType | undefined
  readonly code?: 'asset' | 'jsx' | undefined
  readonly unbundled?: Value
}

const NONE: readonly never[] = []
const NO_FACTS: Facts = {}
const LONGEST_TRAIL = 8

export const isPrimitiveType = (type: KnownType | undefined): boolean =>
  type !== undefined && type !== 'object' && type !== 'function'

export class Unknown {
  declare readonly origin: Origin
  declare readonly trail: Step | undefined
  /** The folders of packages that were left unread, and whose reading might make this known. */
  declare readonly unread: readonly string[]
  /** The known objects that it may be or lead to. What is done to it may be done to them. */
  declare readonly holds: readonly Value[]
  /** It is one of these. */
  declare readonly options: readonly Value[] | undefined
  declare readonly type: KnownType | undefined
  /** Its contents are unknown, but it is certain to be code of this form. */
  declare readonly code: 'asset' | 'jsx' | undefined
  /** For a path: what it is while no bundler moves the code. That is enough to tell which file it leads to. */
  declare readonly unbundled: Value

  /** The trail and the unread packages are those of `source`, unless `facts` has its own. */
  constructor(origin: Origin, facts: Facts = NO_FACTS, source?: Unknown) {
    this.origin = origin
    this.trail = facts.trail ?? source?.trail
    this.unread = facts.unread ?? source?.unread ?? NONE
    this.holds = facts.holds ?? NONE
    this.options = facts.options
    this.type = facts.type
    this.code = facts.code
    this.unbundled = facts.unbundled
  }

  get isPrimitive(): boolean {
    return isPrimitiveType(this.type)
  }

  /** Another value that is unknown for the same reason. */
  derive(facts = NO_FACTS): Unknown {
    return new Unknown(this.origin, facts, this)
  }

  /** Something inside it, such as a member or an item. */
  part(): Unknown {
    return this.derive({ holds: this.holds, code: this.code === 'asset' ? 'asset' : undefined })
  }

  /** The result of harmless work on `inputs`, which may give any of them back. */
  madeFrom(inputs: readonly Value[], type?: KnownType): Unknown {
    const all = [this, ...inputs]
    return this.derive({
      type,
      unread: unreadOf(all),
      holds: isPrimitiveType(type) ? NONE : all.filter(leadsToObjects),
    })
  }

  with(facts: Facts): Unknown {
    const { holds, options, type, code, unbundled } = this
    return this.derive({ holds, options, type, code, unbundled, ...facts })
  }

  /** What a built-in doesn't know has no place of its own, and takes that of the code that meets it. */
  placedAt(at: Span): Unknown {
    return this.origin.at.file ? this : new Unknown({ ...this.origin, at }, this)
  }

  /** The same value, with one more step on the way that the user is shown. */
  via(message: string, at: Span): Unknown {
    const count = (this.trail?.count ?? 0) + 1
    return count > LONGEST_TRAIL ? this : this.with({ trail: { message, at, previous: this.trail, count } })
  }
}

export function leadsToObjects(value: Value): boolean {
  return value instanceof Unknown ? value.holds.length > 0 : !isPrimitive(value)
}

function union(left: readonly string[], right: readonly string[]): readonly string[] {
  if (left.length === 0) return right
  const added = right.filter((folder) => !left.includes(folder))
  return added.length > 0 ? [...left, ...added] : left
}

export function unreadOf(values: readonly Value[]): readonly string[] {
  let all: readonly string[] = NONE
  for (let index = 0; index < values.length; index++) {
    const value = values[index]
    if (value instanceof Unknown && value.unread !== all && value.unread.length > 0) all = union(all, value.unread)
  }
  return all
}

import type { Span } from '../../shared/files.ts'
import type { Place, Range } from '../heap/value.ts'
import type { Member, Seen } from '../seen.ts'

export const spanOf = (file: string, { start, end }: Range): Span => ({ file, start, end })

/** Few members are ever pointed at, so their spans are made when they are asked for. */
export class PlacedMember implements Member {
  declare value: Seen
  declare private readonly place: Place | undefined
  declare private readonly around: Span

  constructor(value: Seen, place: Place | undefined, around: Span) {
    this.value = value
    this.place = place
    this.around = around
  }

  get keyAt(): Span {
    return this.place ? spanOf(this.place.file, this.place.key) : this.around
  }

  get valueAt(): Span {
    return this.place ? spanOf(this.place.file, this.place.value) : this.around
  }
}

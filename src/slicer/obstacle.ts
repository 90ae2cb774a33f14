export interface Range {
  readonly start: number
  readonly end: number
}

export type ObstacleType =
  | 'bare-import'
  | 'eval'
  | 'hot-api'
  | 'mixed-effect'
  | 'mixed-member'
  | 'mixed-pattern'
  | 'not-literal'
  | 'self-reference'
  | 'syntax'
  | 'this'
  | 'unclear-effect'
  | 'wrapped'

/** Why a module can't be cut. It ends the attempt from any depth, and `sliceModule` hands it back as a value. */
export class Obstacle extends Error {
  readonly type: ObstacleType
  readonly at: Range

  constructor(type: ObstacleType, { start, end }: Range) {
    super(type)
    this.type = type
    this.at = { start, end }
  }
}

export const contains = (outer: Range, inner: Range): boolean => outer.start <= inner.start && inner.end <= outer.end

import { isFunction } from '../heap/object.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'

// A file's own path is unknown in a bundle, but work on it is followed far enough to tell what `require` is asked for.

export const isPath = (value: Value): value is Unknown => value instanceof Unknown && value.unbundled !== undefined

export const unbundled = (value: Value): Value => (isPath(value) ? value.unbundled : value)

/** What was worked out from a path is as unknown as the path, unless it is a `require` that starts there. */
export function keepUnknown(path: Unknown, result: Value): Value {
  if (result instanceof Unknown || isFunction(result)) return result
  return path.derive({ unbundled: result, type: typeof result === 'string' ? 'string' : undefined })
}

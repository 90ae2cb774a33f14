import type { Exit } from '../doubt/exit.ts'
import { HIDDEN, MAYBE, PLAIN } from '../heap/property.ts'
import type { Realm } from '../realm.ts'

/**
 * Throws what a host's API threw. Node adds keys such as `code` that a browser doesn't, and may use a class of its own,
 * so all that is stated is that a plain TypeError is one.
 */
export function throwingHostError(realm: Realm, real: Error): Exit {
  const doubt = realm.unknown("the details of an error from Node or a browser aren't followed")
  const isPlain = real.name === 'TypeError' && Object.getPrototypeOf(real) === real.constructor.prototype
  const error = realm.object(isPlain ? realm.intrinsic('TypeError.prototype') : doubt, { type: 'Error' })
  const properties = error.toChange()
  for (const key of Object.keys(real)) properties.set(key, { value: doubt, flags: PLAIN | MAYBE, doubt })
  for (const key of ['message', 'stack'])
    properties.set(key, { value: realm.unknown(real.message, 'string'), flags: HIDDEN | MAYBE, doubt })
  if (!isPlain) error.more = doubt
  return realm.throwing(error)
}

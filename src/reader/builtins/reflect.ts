import { set } from '../operations/assign.ts'
import { call, construct } from '../operations/call.ts'
import { toBoolean, toKey } from '../operations/convert.ts'
import { defineProperty, deleteProperty, setPrototype } from '../operations/define.ts'
import { prototypeOf } from '../operations/operators.ts'
import { get, has } from '../operations/properties.ts'
import { describeProperty, descriptorOf } from './descriptors.ts'
import { itemsOf } from './lists.ts'
import { anObject, asPrototype, isExtensible, keysWhere } from './object.ts'
import { type Builtins, giveUp } from './table.ts'

export const reflection: Builtins = {
  Reflect: {
    real: () => Reflect,
    inspects: {
      has: (realm, _, [target, key]) => has(realm, anObject(realm, target), toKey(realm, key)),
      isExtensible: (realm, _, [target]) => isExtensible(realm, anObject(realm, target)),
    },
    reads: {
      get: (realm, _, [target, key, ...rest]) =>
        get(realm, anObject(realm, target), toKey(realm, key), rest.length > 0 ? rest[0] : target),
      getOwnPropertyDescriptor: (realm, _, [target, key]) => describeProperty(realm, anObject(realm, target), key),
      getPrototypeOf: (realm, _, [target]) => prototypeOf(realm, anObject(realm, target)),
      ownKeys: keysWhere(() => true),
    },
    anything: {
      apply: (realm, _, [fn, self, args]) => call(realm, fn, self, Array.from(itemsOf(realm, anObject(realm, args)))),
      construct: (realm, _, [fn, args, newTarget = fn]) =>
        construct(realm, fn, Array.from(itemsOf(realm, anObject(realm, args))), newTarget),
      defineProperty: (realm, _, [target, key, descriptor]) =>
        defineProperty(realm, anObject(realm, target), toKey(realm, key), descriptorOf(realm, descriptor)),
      deleteProperty: (realm, _, [target, key]) => deleteProperty(realm, anObject(realm, target), toKey(realm, key)),
      set: (realm, _, [target, key, value, receiver = target]) =>
        toBoolean(set(realm, anObject(realm, target), toKey(realm, key), value, undefined, receiver)),
      setPrototypeOf: (realm, _, [target, proto]) =>
        setPrototype(realm, anObject(realm, target), asPrototype(realm, proto)),
    },
  },
  Proxy: {
    effect: 'anything',
    anything: { revocable: (realm) => giveUp(realm, "`Proxy.revocable` isn't followed") },
    construct: (realm, [target, handler]) =>
      realm.object(null, { type: 'Proxy', target: anObject(realm, target), handler: anObject(realm, handler) }),
  },
}

import { prototypeFor } from '../evaluate/instances.ts'
import { Obj, slotOf } from '../heap/object.ts'
import type { Binding } from '../heap/scope.ts'
import type { NativeCall } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import { isNullish, type Value } from '../heap/value.ts'
import { known, natively } from '../operations/convert.ts'
import { collect, DONE, Rest } from '../operations/iterate.ts'
import { enumerableNames } from '../operations/own.ts'
import { get } from '../operations/properties.ts'
import { readBinding, writeBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { next } from './iterators.ts'
import { itemsOf } from './lists.ts'
import { type Builtins, giveUp, type Methods, pure, receiver, text } from './table.ts'

// The whole state of a URL is its text, in a variable that it shares with its `searchParams`.

type Kind = 'URL' | 'URLSearchParams'

export function hrefOf(realm: Realm, self: Value, kind: Kind): string {
  // What is thrown then is the host's own.
  if (!slotOf(known(self), kind)) giveUp(realm, `a method of ${kind} is called on something else`)
  return known(readBinding(realm, receiver(realm, self, kind).href)) as string
}

function realUrl(realm: Realm, self: Value, kind: Kind): URL {
  const href = hrefOf(realm, self, kind)
  realm.spend(20 + (href.length >> 3))
  return new URL(href)
}

function changing(kind: Kind, change: (url: URL, args: (string | undefined)[]) => unknown): NativeCall {
  return (realm, self, args) => {
    const given = args.map((arg) => (arg === undefined ? arg : text(realm, arg)))
    const url = realUrl(realm, self, kind)
    natively(realm, () => change(url, given))
    realm.allowString(url.href.length)
    return writeBinding(realm, receiver(realm, self, kind).href, url.href)
  }
}

function createParameters(
  realm: Realm,
  href: Binding,
  proto: Obj | Unknown = realm.intrinsic('URLSearchParams.prototype'),
): Obj {
  return realm.object(proto, { type: 'URLSearchParams', href })
}

export function createUrl(realm: Realm, address: string, proto: Obj | Unknown = realm.intrinsic('URL.prototype')): Obj {
  const href = realm.binding('href', 'variable', address)
  return realm.object(proto, { type: 'URL', href, parameters: createParameters(realm, href) })
}

/** An address and its base. A missing address stays missing, for the host to refuse. */
function addressOf(realm: Realm, args: readonly Value[]): [string, string?] {
  const parts = args.slice(0, args[1] === undefined ? 1 : 2).map((part) => text(realm, part))
  realm.spend(20 + (parts.join('').length >> 3))
  return parts as [string, string?]
}

function pairsOf(realm: Realm, source: Value): string | string[][] {
  if (!(source instanceof Obj)) return source === undefined ? '' : text(realm, source)
  if (isNullish(known(get(realm, source, Symbol.iterator)))) {
    return known(enumerableNames(realm, source)).map((name) => [name, text(realm, get(realm, source, name))])
  }
  const { items, rest } = collect(realm, source)
  known(rest)
  if (!items.every((pair) => known(pair) instanceof Obj && (pair as Obj).items))
    giveUp(realm, "a parameter that is no array isn't followed")
  return items.map((pair) => itemsOf(realm, pair).map((part) => text(realm, part)))
}

const PARTS = [
  'href',
  'protocol',
  'username',
  'password',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
] as const

const each = <Name extends string>(names: readonly Name[], method: (name: Name) => NativeCall): Methods =>
  Object.fromEntries(names.map((name) => [name, method(name)]))

const thisParameters = (realm: Realm, self: Value) => realUrl(realm, self, 'URLSearchParams').searchParams

/** It sees the changes that are made while it runs, so each step looks at the parameters again. */
const listing: (name: 'keys' | 'values' | 'entries') => NativeCall = (name) => (realm, self) => {
  hrefOf(realm, self, 'URLSearchParams')
  const { href } = receiver(realm, self, 'URLSearchParams')
  const position = realm.binding('position', 'variable', 0)

  function step(now: Realm): Value | Rest {
    const state = [iterator.escaped ?? readBinding(now, position), readBinding(now, href)]
    const doubt = state.find((part) => part instanceof Unknown)
    if (doubt) {
      writeBinding(now, position, doubt)
      return new Rest(doubt.derive())
    }
    const [index, address] = state as [number, string]
    now.spend(20 + (address.length >> 3))
    const item = [...new URL(address).searchParams[name]()][index]
    if (item === undefined) return DONE
    writeBinding(now, position, index + 1)
    return typeof item === 'string' ? item : now.array(item)
  }

  const slot = { type: 'iterator', source: realm.array([self]), yields: 'values', position, step } as const
  const iterator: Obj = realm.object(realm.intrinsic('ParametersIterator.prototype'), slot)
  return iterator
}

export const urls: Builtins = {
  URL: {
    real: () => URL,
    isUnordered: true,
    newer: ['parse'],
    takesPaths: true,
    inspects: pure(URL, 'canParse'),
    reads: {
      parse(realm, _, args) {
        const parts = addressOf(realm, args)
        const url = natively(realm, () => URL.parse(...parts))
        return url && createUrl(realm, url.href)
      },
    },
    construct(realm, args, newTarget) {
      const parts = addressOf(realm, args)
      return createUrl(realm, natively(realm, () => new URL(...parts)).href, prototypeFor(realm, newTarget, 'URL'))
    },
  },
  'URL.prototype': {
    real: () => URL.prototype,
    isUnordered: true,
    getters: {
      ...each([...PARTS, 'origin'], (part) => (realm, self) => realUrl(realm, self, 'URL')[part]),
      searchParams: (realm, self) => receiver(realm, self, 'URL').parameters,
    },
    setters: each(PARTS, (part) => changing('URL', (url, [value]) => (url[part] = value!))),
    inspects: pure(URL.prototype, 'toString toJSON', (realm, self) => realUrl(realm, self, 'URL')),
  },
  URLSearchParams: {
    real: () => URLSearchParams,
    construct(realm, [source], newTarget) {
      const pairs = pairsOf(realm, source)
      const href = `about:blank?${natively(realm, () => new URLSearchParams(pairs)).toString()}`
      realm.allowString(href.length)
      return createParameters(
        realm,
        realm.binding('href', 'variable', href),
        prototypeFor(realm, newTarget, 'URLSearchParams'),
      )
    },
  },
  'URLSearchParams.prototype': {
    real: () => URLSearchParams.prototype,
    isUnordered: true,
    getters: { size: (realm, self) => thisParameters(realm, self).size },
    inspects: pure(URLSearchParams.prototype, 'get has toString', thisParameters),
    reads: {
      ...each(['keys', 'values', 'entries'], listing),
      [Symbol.iterator]: listing('entries'),
      getAll: (realm, self, args) => {
        const given = args.slice(0, 1).map((name) => text(realm, name)) as [string]
        const parameters = thisParameters(realm, self)
        return realm.array(natively(realm, () => parameters.getAll(...given)))
      },
    },
    anything: each(['append', 'delete', 'set', 'sort'], (name) =>
      changing('URLSearchParams', ({ searchParams }, args) => Reflect.apply(searchParams[name], searchParams, args)),
    ),
  },
  'ParametersIterator.prototype': {
    real: () => Object.getPrototypeOf(new URLSearchParams().keys()) as object,
    proto: 'Iterator.prototype',
    anything: { next },
  },
}

import { byCodePoint } from '../../shared/order.ts'
import { forkValue } from '../doubt/paths.ts'
import { Obj } from '../heap/object.ts'
import { ACCESSOR, ENUMERABLE, MAYBE, WRITABLE } from '../heap/property.ts'
import { Binding } from '../heap/scope.ts'
import { Unknown } from '../heap/unknown.ts'
import { isNullish, type Value } from '../heap/value.ts'
import { toBoolean } from '../operations/convert.ts'
import { get, has } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { isEsmByName, within } from './link.ts'
import { Module, type Target } from './module.ts'

export function targetOf(realm: Realm, module: Module, specifier: string, isForEffect = false): Target {
  let target = module.targets.get(specifier)
  if (!target) {
    const find = () => realm.modules.find(specifier, module.file, 'import', isForEffect)
    target = realm.era.module === module ? find() : within(realm, module, find)
    module.targets.set(specifier, target)
  }
  return target
}

// The names of the variables that stand for an export which may not exist, and for one which doesn't.
const UNSURE = '(unsure)'
const MISSING = '(missing)'

const isEsm = (target: Target): target is Module => target instanceof Module && !target.commonJs

const constant = (owner: Module, name: string, value: Value): Binding => new Binding(owner.era, name, 'constant', value)

/** The variable that `importer` gets for a name of `target`. `*` is its namespace. */
export function importOf(realm: Realm, importer: Module, target: Target, name: string): Binding {
  if (name === '*') return constant(importer, name, namespaceFor(realm, importer, target))
  if (!isEsm(target)) return fromCommonJs(realm, importer, target, name)
  const binding = exportOf(realm, target, name)
  if (binding) return binding
  const at = realm.here()
  const failure = { type: 'export', message: `This module has no export named ${JSON.stringify(name)}.`, at } as const
  return constant(importer, MISSING, new Unknown({ reason: `nothing exports \`${name}\``, at, failure }))
}

function exportsObject(realm: Realm, target: Target): Value {
  return target instanceof Module ? get(realm, target.commonJs, 'exports') : target
}

function fromCommonJs(realm: Realm, importer: Module, target: Target, name: string): Binding {
  if (target instanceof Unknown) return constant(importer, name, target)
  const exports = exportsObject(realm, target)
  if (name === 'default') return constant(importer, name, defaultOf(realm, importer, target, exports))
  if (name === 'module.exports') return constant(importer, name, commonJsNames(realm).madeFrom([exports]))
  const read = (): Value => (isNullish(exports) ? undefined : get(realm, exports, name))
  const binding = constant(importer, name, read())
  if (!realm.options.keepsPaths && target instanceof Module) binding.live = read
  return binding
}

/** Node gives `module.exports`. Bundlers do so for a file that Node takes for an ES module, and else heed `__esModule`. */
function defaultOf(realm: Realm, importer: Module, target: Module | Obj, exports: Value): Value {
  if (target instanceof Obj || !target.program || isNullish(exports)) return exports
  const isMarked = toBoolean(get(realm, exports, '__esModule'))
  if (isMarked === false || isEsmByName(realm.files, importer.file)) return exports
  const unwrap = () => get(realm, exports, 'default')
  return isMarked === true ? unwrap() : forkValue(realm, isMarked, [unwrap, () => exports])
}

/** Nothing if the module has no such export, or gets it from two `export *`. */
export function exportOf(realm: Realm, module: Module, name: string, seen?: Set<Module>): Binding | undefined {
  const own = module.exports.get(name)
  if (own || name === 'default' || seen?.has(module)) return own?.()
  seen = (seen ?? new Set<Module>()).add(module)
  const found = new Set<Binding>()
  let unsure: Unknown | undefined
  for (const specifier of module.stars) {
    const target = targetOf(realm, module, specifier)
    const isThere = isEsm(target) || has(realm, exportsObject(realm, target), name)
    if (isThere instanceof Unknown) unsure = (unsure ?? isThere).madeFrom([exportsObject(realm, target)])
    else if (isThere) {
      const binding = isEsm(target) ? exportOf(realm, target, name, seen) : fromCommonJs(realm, module, target, name)
      if (binding?.value instanceof Unknown && binding.name === UNSURE)
        unsure = (unsure ?? binding.value).madeFrom([binding.value])
      else if (binding) found.add(binding)
    }
  }
  if (found.size === 0 && unsure) return constant(module, UNSURE, unsure)
  return found.size === 1 ? [...found][0] : undefined
}

function namesOf(realm: Realm, module: Module, seen = new Set<Module>()): (string | Unknown)[] {
  if (seen.has(module)) return []
  seen.add(module)
  const starred = module.stars.flatMap((specifier) => {
    const target = targetOf(realm, module, specifier)
    if (isEsm(target)) return namesOf(realm, target, seen).filter((name) => name !== 'default')
    const exports = exportsObject(realm, target)
    return [(exports instanceof Unknown ? exports : commonJsNames(realm)).madeFrom([exports])]
  })
  return [...module.exports.keys(), ...starred]
}

const commonJsNames = (realm: Realm): Unknown =>
  realm.unknown('Node and bundlers disagree on which names a CommonJS module exports')

function emptyNamespace(realm: Realm, owner: Module): Obj {
  const namespace = new Obj(owner.era, realm.file, realm.node, null, { type: 'Module' })
  namespace.lock = 'closed'
  namespace.toChange().set(Symbol.toStringTag, { value: 'Module', flags: 0 })
  return namespace
}

/** `isRequired`: as `require` gives it, which marks one that has a default export. */
export function namespaceOf(realm: Realm, module: Module, isRequired = false): Obj {
  const isMarked = isRequired && module.exports.has('default') && !module.exports.has('__esModule')
  const made = isMarked ? module.markedNamespace : module.namespace
  if (made) return made
  const namespace = emptyNamespace(realm, module)
  module[isMarked ? 'markedNamespace' : 'namespace'] = namespace
  const names = namesOf(realm, module)
  const unsure = names.filter((name) => name instanceof Unknown)
  namespace.more = unsure[0]?.madeFrom(unsure)
  for (const name of [...new Set(names.filter((one) => typeof one === 'string'))].sort(byCodePoint)) {
    const binding = exportOf(realm, module, name)
    // In TypeScript, a name that leads to no variable is a type.
    if (!binding || binding.name === MISSING) continue
    namespace.toChange().set(name, { value: undefined, flags: WRITABLE | ENUMERABLE, binding })
  }
  // Node lists the mark among the keys, and bundlers hide it.
  if (isMarked)
    namespace.toChange().set('__esModule', { value: true, flags: realm.options.keepsPaths ? ENUMERABLE : 0 })
  realm.spend(namespace.size * 4)
  return namespace
}

export function namespaceFor(realm: Realm, importer: Module, target: Target): Value {
  if (isEsm(target)) return namespaceOf(realm, target)
  if (target instanceof Unknown) return target
  const namespace = emptyNamespace(realm, importer)
  const exports = exportsObject(realm, target)
  const doubt = commonJsNames(realm)
  namespace.more = (exports instanceof Unknown ? exports : doubt).madeFrom([exports])
  namespace.toChange().set('default', { value: defaultOf(realm, importer, target, exports), flags: ENUMERABLE })
  // A name that is read is taken to be there, as it is for an import by name.
  for (const [key, { flags }] of exports instanceof Obj && !exports.escaped ? exports.properties : []) {
    if (typeof key !== 'string' || key === 'default' || !(flags & ENUMERABLE) || flags & MAYBE) continue
    const getter = new Obj(importer.era, realm.file, realm.node, realm.functionPrototype, {
      type: 'native',
      name: key,
      effect: 'anything',
      holds: [exports],
      call: () => get(realm, exports, key),
    })
    namespace.toChange().set(key, { value: undefined, flags: ACCESSOR, getter })
  }
  return namespace
}

import { pathToFileURL } from 'node:url'
import { folderOf } from '../../shared/paths.ts'
import { either } from '../doubt/either.ts'
import { forEachOption, isChoice, mayThrow } from '../doubt/paths.ts'
import type { Obj } from '../heap/object.ts'
import { ACCESSOR, ENUMERABLE, HIDDEN, MAYBE, PLAIN } from '../heap/property.ts'
import type { Scope } from '../heap/scope.ts'
import type { NativeCall } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import { known } from '../operations/convert.ts'
import { get, record } from '../operations/properties.ts'
import { readBinding } from '../operations/variables.ts'
import type { Realm } from '../realm.ts'
import { exportOf, namespaceOf } from './exports.ts'
import { Module } from './module.ts'
import { packageFolderOf } from './packages.ts'
import { requireCacheOf } from './require-cache.ts'
import { run } from './run.ts'

const LOADER = 'it depends on what loads the module'
export const MOVED = "a file's location changes when it is bundled"
const MODULE_KEYS = ['id', 'path', 'paths', 'parent', 'children', 'loaded', 'hot']

/** A path of the source, which only stays true while no bundler moves the code. */
function pathValue(realm: Realm, path: string): Value {
  if (realm.options.keepsPaths) return path
  const unknown = realm.unknown(MOVED, 'string')
  // A package that loads files by their paths only works where the bundler leaves it in place.
  return packageFolderOf(path) ? unknown.with({ unbundled: path }) : unknown
}

/** An object of the loader's. It may have more keys, since each loader has its own. */
function loaderObject(realm: Realm, entries: Record<string, Value>): Obj {
  const object = record(realm, entries)
  object.more = realm.unknown(LOADER)
  return object
}

export function createModuleObject(realm: Realm, file: string, exports: Value): Obj {
  const module = realm.object()
  const other = { value: realm.unknown(LOADER), flags: PLAIN }
  module
    .toChange()
    .set('exports', { value: exports, flags: PLAIN })
    .set('filename', { value: pathValue(realm, file), flags: PLAIN })
  for (const key of MODULE_KEYS) module.toChange().set(key, other)
  return module
}

export function declareCommonJs(realm: Realm, module: Module, scope: Scope, exports: Obj): void {
  const { file } = module
  const require = createRequire(realm, file)
  module.commonJs = createModuleObject(realm, file, exports)
  module.commonJs.toChange().set('require', { value: require, flags: HIDDEN })
  const declare = (name: string, value: Value): unknown =>
    scope.bindings.set(name, realm.binding(name, 'variable', value))
  declare('module', module.commonJs)
  declare('exports', exports)
  declare('require', require)
  declare('__filename', pathValue(realm, file))
  declare('__dirname', pathValue(realm, folderOf(file)))
}

export function importMeta(realm: Realm, module: Module): Obj {
  if (module.meta) return module.meta
  const { era } = realm
  const { file } = module
  realm.era = module.era
  const url = pathValue(realm, pathToFileURL(file).href)
  module.meta = loaderObject(realm, {
    url,
    filename: pathValue(realm, file),
    dirname: pathValue(realm, folderOf(file)),
  })
  realm.era = era
  return module.meta
}

export function createRequire(realm: Realm, file: string): Obj {
  const specifierOf = (value: Value): string => {
    const given = known((value instanceof Unknown && value.unbundled) || value)
    // For anything else, each loader throws an error of its own.
    return typeof given === 'string' && given ? given : known<never>(realm.unknown("`require` needs a module's name"))
  }
  const load = (specifier: Value): Value => requireModule(realm, specifierOf(specifier), file)
  const call: NativeCall = (_, __, [specifier]) =>
    isChoice(specifier) && specifier.type === 'string' ? forEachOption(realm, specifier, load) : load(specifier)
  const resolve: NativeCall = (_, __, [specifier, options]) => {
    if (options !== undefined) known(realm.unknown("the options of `require.resolve` aren't followed"))
    const found = realm.files.resolve(specifierOf(specifier), file, 'require')
    if (found.type === 'missing') throw notFound(realm)
    return found.type === 'file' ? pathValue(realm, found.file) : specifier
  }
  const require = realm.native({ name: 'require', effect: 'anything', call })
  require.fill = (_, properties) => {
    const { era } = realm
    realm.era = require.born
    const other = realm.unknown(LOADER)
    // A plugin is never the program that Node was started with.
    const main = either(undefined, loaderObject(realm, {}), other)
    const resolver = realm.native({ name: 'resolve', effect: 'inspects', call: resolve })
    const getter = realm.native({ name: 'cache', effect: 'reads', call: requireCacheOf })
    const setter = realm.native({ name: 'cache', effect: 'anything', call: () => known(other) })
    realm.era = era
    for (const [key, value] of Object.entries({ resolve: resolver, main, extensions: other }))
      properties.set(key, { value, flags: PLAIN })
    // An accessor, so that handing `require` or `module` to unknown code doesn't hand it every module too.
    properties.set('cache', { value: undefined, getter, setter, flags: ACCESSOR | ENUMERABLE })
    for (const key of ['length', 'name', 'prototype', 'context'])
      properties.set(key, { value: other, flags: PLAIN | MAYBE, doubt: other })
  }
  return require
}

function notFound(realm: Realm): unknown {
  const error = realm.object(realm.intrinsic('Error.prototype'), { type: 'Error' })
  error.toChange().set('code', { value: 'MODULE_NOT_FOUND', flags: PLAIN })
  error.more = realm.unknown('each loader words this error in its own way')
  return realm.throwing(error)
}

export function requireModule(realm: Realm, specifier: string, importer: string): Value {
  const { modules } = realm
  modules.requireCache?.update()
  const target = modules.find(specifier, importer, 'require', realm.discarded === realm.node)
  if (target instanceof Unknown) {
    const { failure } = target.origin
    if (failure?.type === 'file' && realm.journal.doubts.catchers > 0) throw notFound(realm)
    if (failure) realm.era.module.mayThrow ??= target
    if (failure || target.unread.length > 0) mayThrow(realm, target)
  }
  if (!(target instanceof Module)) return target
  // What it does to the cache as it runs is only for the next `require` to find.
  const isInDoubt = target.commonJs && modules.requireCache?.isInDoubt(target)
  run(realm, target)
  modules.requireCache?.update()
  if (isInDoubt) return modules.requireCache!.giveUpOn(target)
  if (target.commonJs) return get(realm, target.commonJs, 'exports')
  const chosen = target.exports.has('module.exports') && exportOf(realm, target, 'module.exports')
  return chosen ? readBinding(realm, chosen) : namespaceOf(realm, target, true)
}

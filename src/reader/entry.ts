import type { Exit } from './doubt/exit.ts'
import { forkValue } from './doubt/paths.ts'
import { isFunction, Obj, slotOf } from './heap/object.ts'
import { Unknown } from './heap/unknown.ts'
import type { Value } from './heap/value.ts'
import { exportOf, namespaceOf } from './modules/exports.ts'
import { within } from './modules/link.ts'
import { Module } from './modules/module.ts'
import { run } from './modules/run.ts'
import { contestOrder, sharedWritesOf } from './modules/shared-state.ts'
import { call } from './operations/call.ts'
import { toBoolean } from './operations/convert.ts'
import { get, has } from './operations/properties.ts'
import { readBinding } from './operations/variables.ts'
import type { Realm } from './realm.ts'
import type { Finding, ReadFailure, ReadRequest } from './seen.ts'
import { Snapshot } from './snapshot/index.ts'

type Export = { readonly value: Value; readonly form: (Finding & { type: 'read' })['exportForm'] }

/** One attempt at a read. What follows the entry's own run is done as a module that imports it. */
export function readEntry(realm: Realm, request: ReadRequest): Finding {
  const { file, demand } = request
  const { modules } = realm
  return within(realm, new Module(file), (): Finding => {
    const module = modules.open(file)
    if (module instanceof Unknown) return { type: 'failed', failure: module.origin.failure! }
    run(realm, module)
    const exportAt = module.exportAt ?? commonJsExportAt(module) ?? { file, start: 0, end: 0 }
    realm.node = exportAt
    for (const work of modules.later) work()

    const { value: exported, form } = exportedBy(realm, module)
    const wasCalled = request.callExport === true && isFunction(exported) && !slotOf(exported, 'closure')?.blueprint
    const value = wasCalled ? call(realm, exported, undefined, []) : exported
    const snapshot = new Snapshot(realm)
    const seen = snapshot.see(value, demand, { valueAt: exportAt })
    modules.packages.weighClaims(module)
    modules.packages.needFor([...snapshot.unread])
    const sharedWrites = sharedWritesOf(realm)
    contestOrder(realm, request.foreignWrites ?? [], sharedWrites)
    const origin = (exported instanceof Obj && exported.born.module.file) || file
    const loaded = [...modules.loaded.keys()]
    return {
      type: 'read',
      value: seen,
      exportForm: form,
      exportAt,
      origin,
      wasCalled,
      parts: snapshot.parts,
      modules: loaded,
      sharedWrites,
    }
  })
}

function commonJsExportAt({ commonJs }: Module) {
  const place = commonJs?.properties.get('exports')?.place
  return place && { file: place.file, start: place.key.start, end: place.value.end }
}

function exportedBy(realm: Realm, module: Module): Export {
  if (module.commonJs) {
    const exports = get(realm, module.commonJs, 'exports')
    const value = unwrapped(realm, exports)
    return { value, form: value === exports ? 'commonjs' : 'commonjs-default' }
  }
  const binding = exportOf(realm, module, 'default')
  if (!binding) return { value: namespaceOf(realm, module), form: 'named' }
  return { value: unwrapped(realm, readBinding(realm, binding)), form: 'default' }
}

/** The `default` of an object that is marked as a compiled ES module. */
function unwrapped(realm: Realm, value: Value): Value {
  // A function or an object that unknown code has had is taken as it is: its members are unknown either way.
  if (!(value instanceof Obj) || (value.escaped && !value.properties.has('__esModule'))) return value
  const hasDefault = has(realm, value, 'default')
  const isMarked = hasDefault !== false && toBoolean(get(realm, value, '__esModule'))
  if (isMarked === false || (isMarked instanceof Unknown && !value.properties.has('__esModule'))) return value
  const unwrap = () => get(realm, value, 'default')
  const doubt = [hasDefault, isMarked].find((answer) => answer instanceof Unknown)
  return doubt ? forkValue(realm, doubt, [unwrap, () => value]) : unwrap()
}

export function thrownFailure(realm: Realm, { value }: Exit): ReadFailure {
  const message = value instanceof Obj ? value.properties.get('message')?.value : value
  const text = message instanceof Unknown ? message.origin.reason : typeof message === 'string' ? message : ''
  return { type: 'throws', message: `Loading it throws${text && `: ${text.replace(/\.$/, '')}`}.`, at: realm.thrownAt! }
}

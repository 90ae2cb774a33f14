import type { Node, Program } from 'oxc-parser'
import { Doubts } from '../doubt/journal.ts'
import { bodyOf, declareBody } from '../evaluate/hoisting.ts'
import { Scope } from '../heap/scope.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Realm } from '../realm.ts'
import { createModuleObject, declareCommonJs } from './commonjs.ts'
import { declareImportsAndExports } from './esm.ts'
import { jsonFile } from './json.ts'
import { Module } from './module.ts'

/** Whether Node takes a file for an ES module whatever is in it. */
export function isEsmByName(files: Realm['files'], file: string): boolean {
  if (/\.[cm][jt]s$/.test(file)) return file.at(-3) === 'm'
  return files.packageOf(file)?.manifest.type === 'module'
}

/** Does `work` as part of a module's own run, where nothing is in doubt yet. */
export function within<T>(realm: Realm, module: Module, work: () => T): T {
  const { era, file, node, steps, journal } = realm
  const { doubts } = journal
  realm.era = module.era
  realm.file = module.file
  journal.doubts = new Doubts()
  try {
    // No other read will reuse it, so there is no need to know what it alone asked for.
    if (realm.modules.isPrivate(module.file)) return work()
    const { value, inputs } = realm.files.track(work)
    module.inputs ??= new Set()
    for (const key of inputs) module.inputs.add(key)
    return value
  } finally {
    realm.era = era
    realm.file = file
    realm.node = node
    journal.doubts = doubts
    doubts.stepsAtStart += realm.steps - steps
    doubts.stepsWeighed += realm.steps - steps
  }
}

/** Parses a file and declares its variables, so that a module in a cycle with it can use them before it runs. */
export function link(realm: Realm, file: string): Module | Unknown {
  const { modules } = realm
  const module = new Module(file)
  if (modules.contested?.has(file)) module.made = []
  return within(realm, module, () => {
    const source = modules.sources.get(file)
    if (source.type === 'failed') {
      const { failure } = source
      return new Unknown({ reason: "a file that it comes from can't be read", at: failure.at, failure })
    }
    modules.add(module)
    realm.node = { start: 0, end: 0 }
    if (source.type === 'json')
      module.commonJs = createModuleObject(realm, file, jsonFile(realm, source.text, source.value))
    else declareScript(realm, module, source.program, source.hasModuleSyntax)
    return module
  })
}

const assignsExports = ({ type }: Node): boolean => type === 'TSExportAssignment'

function declareScript(realm: Realm, module: Module, program: Program, hasModuleSyntax: boolean): void {
  const isEsm = (hasModuleSyntax || isEsmByName(realm.files, module.file)) && !program.body.some(assignsExports)
  const body = bodyOf(program.body, isEsm)
  const exports = isEsm ? undefined : realm.object()
  const self = realm.binding('this', 'constant', exports)
  const context = { self, fn: undefined, home: undefined, newTarget: undefined, args: undefined }
  const scope = new Scope(undefined, {
    module,
    context,
    fn: undefined,
    isStrict: isEsm || body.saysStrict,
    isAwaited: true,
  })
  module.program = program
  module.scope = scope
  if (exports) declareCommonJs(realm, module, scope, exports)
  declareBody(realm, body, scope)
  if (hasModuleSyntax) declareImportsAndExports(realm, module, program, scope)
}

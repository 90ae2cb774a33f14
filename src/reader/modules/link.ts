import type { Program } from 'oxc-parser'
import { parse } from '../../syntax/parse.ts'
import { Doubts } from '../doubt/journal.ts'
import { bodyOf, declareBody } from '../evaluate/hoisting.ts'
import { Scope } from '../heap/scope.ts'
import { Unknown } from '../heap/unknown.ts'
import { inFull, type Realm } from '../realm.ts'
import type { ReadFailure } from '../seen.ts'
import { createModuleObject, declareCommonJs } from './commonjs.ts'
import { declareImportsAndExports } from './esm.ts'
import { jsonFile } from './json.ts'
import { Module } from './module.ts'

export type Source =
  | { readonly type: 'script'; readonly program: Program; readonly isEsm: boolean }
  | { readonly type: 'json'; readonly text: string; readonly value: unknown }
  | { readonly type: 'failed'; readonly failure: ReadFailure }

function sourceOf({ files }: Realm, file: string, content: ReturnType<Realm['files']['read']>): Source {
  const failed = (type: ReadFailure['type'], message: string, start = 0, end = 0): Source => ({
    type: 'failed',
    failure: { type, message, at: { file, start, end } },
  })
  if (content.type === 'missing') return failed('file', 'The file is missing.')
  if (content.type === 'failed') return failed('file', `The file can't be opened: ${content.reason}.`)
  if (content.type === 'too-large') {
    return failed('limit', `The file has ${inFull(content.bytes)} bytes, and the limit is ${inFull(content.limit)}.`)
  }
  const { text } = content
  if (file.endsWith('.json')) {
    try {
      return { type: 'json', text, value: JSON.parse(text) }
    } catch (error) {
      const position = Number(/position (\d+)/.exec(String(error))?.[1] ?? 0)
      return failed('syntax', 'This is not valid JSON.', position, position)
    }
  }
  const parsed = parse(file, text)
  if (parsed.problem)
    return failed(parsed.problem.type, parsed.problem.message, parsed.problem.start, parsed.problem.end)
  const { program, hasModuleSyntax } = parsed
  const assignsExports = program.body.some(({ type }) => type === 'TSExportAssignment')
  return { type: 'script', program, isEsm: !assignsExports && (hasModuleSyntax || isEsmByName(files, file)) }
}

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
    const content = realm.files.read(file)
    const sources = modules.sources.for(file)
    const source = sources.get(file) ?? sourceOf(realm, file, content)
    sources.set(file, source)
    if (source.type === 'failed') {
      const { failure } = source
      return new Unknown({ reason: "a file that it comes from can't be read", at: failure.at, failure })
    }
    modules.add(module)
    realm.node = { start: 0, end: 0 }
    if (source.type === 'json')
      module.commonJs = createModuleObject(realm, file, jsonFile(realm, source.text, source.value))
    else declareScript(realm, module, source.program, source.isEsm)
    return module
  })
}

function declareScript(realm: Realm, module: Module, program: Program, isEsm: boolean): void {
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
  declareImportsAndExports(realm, module, program, scope)
}

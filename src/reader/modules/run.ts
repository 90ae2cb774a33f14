import { escape, loosenVariable } from '../doubt/escape.ts'
import { attempt, exitOf } from '../doubt/exit.ts'
import { fork, mayThrow } from '../doubt/paths.ts'
import type { Load } from '../doubt/uses.ts'
import { loosenScope } from '../doubt/watch.ts'
import { inFrame, runToReturn } from '../evaluate/invoke.ts'
import type { Cell } from '../heap/cell.ts'
import { Obj } from '../heap/object.ts'
import type { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'
import { runImports } from './esm.ts'
import { namespaceOf } from './exports.ts'
import { within } from './link.ts'
import { Module, type Target, withDependencies } from './module.ts'
import { nameOfCell } from './shared-state.ts'

/** Runs a module, once. It throws what the module throws. */
export function run(realm: Realm, target: Target): undefined {
  if (!(target instanceof Module)) return
  if (target.status === 'new') runFirst(realm, target)
  else if (target.status === 'done' && target.doubtedSince !== undefined)
    allowForLateRun(realm, target, target.doubtedSince)
  if (target.mayThrow) {
    mayThrow(realm, target.mayThrow)
    if (realm.journal.doubts.catchers === 0) realm.era.module.mayThrow ??= target.mayThrow
  }
  if (target.thrown) {
    // CommonJS forgets a module that threw, and runs it again when it is next asked for.
    if (target.commonJs) realm.modules.loaded.delete(target.file)
    throw target.thrown
  }
}

/** It was loaded on a path that may not be taken, so it may really run only now, and find and change other things. */
function allowForLateRun(realm: Realm, module: Module, since: number): void {
  const cause = realm.unknown("it isn't certain when this module is loaded")
  giveUpOnCells(realm, module.wrote ?? [], cause)
  // In a cycle, it would find more of the modules that were running then.
  if (module.isInCycle) for (const { commonJs } of module.dependencies) escape(realm, [commonJs], cause)
  const changed = [...realm.journal.dirty].filter((one) => one !== module && one.changedIn >= since)
  const uses = changed.length > 0 ? withDependencies(module) : undefined
  if (!changed.some((one) => uses!.has(one))) return
  escape(realm, [module.commonJs], cause)
  if (module.scope) loosenScope(realm, module.scope, cause)
}

function runFirst(realm: Realm, module: Module): void {
  const { program, scope } = module
  const outer = realm.era.module
  const { catchers } = realm.journal.doubts
  module.doubtedSince = realm.journal.doubtedSince
  if (module.doubtedSince !== undefined || catchers > 0 || outer.wrote) module.wrote = new Set()
  const { modules, journal } = realm
  const [mark, count] = [journal.mark, modules.finished.length]
  const { expense } = modules.packages
  const { total } = expense
  module.status = 'running'
  within(realm, module, () => {
    if (program && scope) {
      const work = () => {
        runImports(realm, module, program)
        return runToReturn(realm, program.body, scope)
      }
      module.thrown = exitOf(attempt(() => inFrame(realm, scope, work)))
    }
    // Its own cells are still being saved, so the end of the read would undo them.
    if (realm.era.isTentative) module.isRestless = true
    const contested = realm.modules.contested?.get(module.file)
    for (const cell of module.made?.splice(0) ?? []) {
      const cause = contested?.get(nameOfCell(cell))
      if (cause) giveUpOnCells(realm, [cell], cause)
    }
  })
  module.status = 'done'
  // If it did throw, it has been forgotten, and the next `require` runs it again.
  if (module.mayThrow && module.commonJs && catchers > 0) module.doubtedSince ??= 0
  module.isInCycle =
    module.doubtedSince !== undefined && [...module.dependencies].some(({ status }) => status === 'running')
  if (module.isInstalled) modules.packages.weighExport(mainExportOf(module))
  for (const cell of module.wrote ?? []) outer.wrote?.add(cell)
  // If it throws, it may have got as far as any of its writes.
  if (module.mayThrow && catchers > 0) giveUpOnCells(realm, module.wrote!, module.mayThrow)
  if (modules.kept.offer(module, count, mark) && module.isInstalled) expense.refundTo(total)
  modules.finished.push(module)
}

function mainExportOf({ commonJs, scope }: Module): Value {
  const exports = commonJs?.properties.get('exports')?.value
  if (exports instanceof Obj) return exports.properties.get('default')?.value
  return commonJs ? exports : scope?.own('default')?.value
}

function giveUpOnCells(realm: Realm, cells: Iterable<Cell>, cause: Unknown): void {
  // Giving up on one is a write, which adds to the set.
  for (const cell of Array.from(cells)) {
    if (cell instanceof Obj) escape(realm, [cell], cause)
    else loosenVariable(realm, cell, cause)
  }
}

/** Code that can run at any time loads this module, and may do anything with its exports. */
export function mayLoad(realm: Realm, importer: Module, { specifier, by }: Load, cause: Unknown): void {
  const { modules, files } = realm
  const load = (): undefined => {
    const target = modules.find(specifier, importer.file, by)
    run(realm, target)
    if (target instanceof Module) escape(realm, [target.commonJs ?? namespaceOf(realm, target)], cause)
  }
  const found = files.resolve(specifier, importer.file, by)
  if (found.type === 'file' && modules.loaded.has(found.file)) return void attempt(load)
  // What a published package puts off loading is taken to have no effect on the rest, or it would all have to be read.
  if (importer.isInstalled) return
  const loadInDoubt = (): void => {
    const { module } = realm.era
    const { wrote: before } = module
    const wrote = (module.wrote = new Set())
    attempt(() => fork(realm, cause, [load, () => undefined]))
    giveUpOnCells(realm, wrote, cause)
    module.wrote = before && new Set([...before, ...wrote])
  }
  realm.era.module.isRestless = true
  // A `require` may have happened by the time that the unknown code returns.
  if (by === 'require') loadInDoubt()
  modules.later.push(loadInDoubt)
}

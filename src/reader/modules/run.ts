import { escape, loosenVariable } from '../doubt/escape.ts'
import { attempt, exitOf } from '../doubt/exit.ts'
import { mayThrow } from '../doubt/paths.ts'
import { inFrame, runToReturn } from '../evaluate/invoke.ts'
import type { Cell } from '../heap/cell.ts'
import { Obj } from '../heap/object.ts'
import type { Unknown } from '../heap/unknown.ts'
import type { Value } from '../heap/value.ts'
import type { Realm } from '../realm.ts'
import { runImports } from './esm.ts'
import { within } from './link.ts'
import { Module, type Target } from './module.ts'
import { nameOfCell } from './shared-state.ts'

/** Runs a module, once. It throws what the module throws. */
export function run(realm: Realm, target: Target): void {
  if (!(target instanceof Module)) return
  if (target.status === 'new') runFirst(realm, target)
  else if (target.wrote) {
    // It was loaded on a path that may not be taken, so its writes may only happen now.
    giveUpOnCells(realm, target.wrote, realm.unknown("it isn't certain when this module is loaded"))
  }
  if (target.thrown) {
    // CommonJS forgets a module that threw, and runs it again when it is next asked for.
    if (target.commonJs) realm.modules.loaded.delete(target.file)
    throw target.thrown
  }
  if (!target.mayThrow) return
  mayThrow(realm, target.mayThrow)
  if (realm.journal.doubts.catchers === 0) realm.era.module.mayThrow ??= target.mayThrow
}

function runFirst(realm: Realm, module: Module): void {
  const { program, scope } = module
  const outer = realm.era.module
  if (realm.era.isTentative || outer.wrote) module.wrote = new Set()
  const { modules, journal } = realm
  const [mark, count] = [journal.mark, modules.finished.length]
  module.status = 'running'
  within(realm, module, () => {
    if (program && scope) {
      const work = () => {
        runImports(realm, module, program)
        return runToReturn(realm, program.body, scope)
      }
      module.thrown = exitOf(attempt(() => inFrame(realm, scope.frame, work)))
    }
    const contested = realm.modules.contested.get(module.file)
    for (const cell of module.made?.splice(0) ?? []) {
      const cause = contested?.get(nameOfCell(cell))
      if (cause) giveUpOnCells(realm, [cell], cause)
    }
  })
  module.status = 'done'
  modules.packages.weighExport(module.file, mainExportOf(module))
  for (const cell of module.wrote ?? []) outer.wrote?.add(cell)
  if (module.wrote?.size === 0) module.wrote = undefined
  modules.kept.offer(module, modules.finished.slice(count), mark)
  modules.finished.push(module)
}

function mainExportOf({ commonJs, scope }: Module): Value {
  const exports = commonJs?.properties.get('exports')?.value
  if (exports instanceof Obj) return exports.properties.get('default')?.value
  return commonJs ? exports : scope?.own('default')?.value
}

export function giveUpOnCells(realm: Realm, cells: Iterable<Cell>, cause: Unknown): void {
  for (const cell of [...cells]) {
    if (cell instanceof Obj) escape(realm, [cell], cause)
    else loosenVariable(realm, cell, cause)
  }
}

import type { Use } from '../doubt/uses.ts'
import type { Module } from '../modules/module.ts'
import type { Obj, ObjState } from './object.ts'
import type { Binding, BindingState } from './scope.ts'
import type { Unknown } from './unknown.ts'

/** All that can change. The journal saves and restores a cell whole. */
export type Cell = Obj | Binding
export type CellState = ObjState | BindingState

/** A stretch of running with no branch in it. A cell is saved at most once in each. */
export interface Era {
  readonly module: Module
  /** Whether what happens in it may have to be undone, because it may not really happen. */
  readonly isTentative: boolean
  readonly serial: number
}

/** Code that can run at any time will make this use of the cell, whatever the cell then holds. */
export interface Watch {
  readonly use: Use
  /** How many of the use's keys lead to this cell. */
  readonly depth: number
  readonly cause: Unknown
  /** For a watch on a prototype, the object that inherits from it. */
  readonly heir: Obj | undefined
}

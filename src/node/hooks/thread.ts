import type { LoadHook, ResolveHook } from 'node:module'
import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads'
import { createGuard } from './guard.ts'
import { createImportHooks, type HookSettings, type ImportHooks } from './imports.ts'
import { answerLoad, answerResolve } from './answers.ts'

export interface ThreadData extends HookSettings {
  /** Each plan is posted here before the first import that needs it. */
  readonly plans: MessagePort
}

// Node calls these three by name, so what the first sets up can only reach the others through the module.
let current: () => ImportHooks

export function initialize(data: ThreadData): void {
  const hooks = createImportHooks(data, createGuard())
  current = () => {
    for (let next; (next = receiveMessageOnPort(data.plans));) hooks.add(next.message)
    return hooks
  }
}

export const resolve: ResolveHook = (specifier, context, next) => answerResolve(current(), specifier, context, next)

export const load: LoadHook = (url, context, next) => answerLoad(current(), url, context, next)

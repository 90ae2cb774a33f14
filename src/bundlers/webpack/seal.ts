import type { Compiler, NormalModule } from 'webpack'
import { NAME } from '../ids.ts'
import { hasLostSeal, leakAmong } from '../seal.ts'
import { errorFor, type Supply } from '../supply.ts'
import { idOf } from './requests.ts'

export function refuseBrokenSeals(compiler: Compiler, current: () => Supply): void {
  let hasLeak = false
  compiler.hooks.thisCompilation.tap(NAME, (compilation) => {
    hasLeak = false
    if (current().sealed.size === 0) return
    compilation.hooks.finishModules.tap(NAME, (modules) => {
      const byId = new Map(Array.from(modules, (each) => [idOf((each as NormalModule).resource ?? ''), each]))
      const leak = leakAmong(current(), byId.keys(), (id) =>
        hasLostSeal(byId.get(id)!.originalSource()?.source().toString()),
      )
      hasLeak = leak !== undefined
      if (leak) compilation.errors.push(errorFor(leak))
    })
  })
  // Outside production, a build with errors is written all the same.
  compiler.hooks.shouldEmit.tap(NAME, () => (hasLeak ? false : undefined))
}

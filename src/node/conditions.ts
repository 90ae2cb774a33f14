import { createRequire, registerHooks } from 'node:module'

let conditions: readonly string[] | undefined

/** The export conditions of this process, less `import` and `require`. Only a hook is told those of `--conditions`. */
export function processConditions(): readonly string[] {
  if (conditions) return conditions
  const hook = registerHooks({
    resolve(specifier, context, next) {
      conditions = context.conditions.filter((name) => name !== 'require')
      return next(specifier, context)
    },
  })
  createRequire(import.meta.url)('node:path')
  hook.deregister()
  return conditions!
}

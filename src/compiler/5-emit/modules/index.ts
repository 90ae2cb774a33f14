import type { Config, Kind } from '../../config.ts'
import type { Model } from '../../model.ts'
import { builtModules } from './built.ts'
import { linksOf, manifestRulesOf } from './contents.ts'
import { importOf, literal, moduleOf, objectOf, parsed, PURE } from './js.ts'
import { liveModules } from './live.ts'
import { inner, PARTS } from './names.ts'
import { createSlicesOf } from './slices.ts'
import type { Job, Modules, Target } from './target.ts'

export type { Target }

function hasEagerField({ shape }: Kind): boolean {
  const fields = shape.type === 'fields' ? [...shape.fields.values()] : shape.type === 'whole' ? [shape.field] : []
  return fields.some((field) => 'eager' in field && field.eager)
}

function index({ model, config, target }: Job): string {
  const parts = [
    ...[...model.tables.keys()].map((kind, position) => ({ name: kind, module: kind, local: `table${position}` })),
    ...PARTS.map((name) => ({ name, module: inner(name), local: name })),
  ]
  // Written plainly, this key would set the object's prototype.
  const keyOf = (name: string): string => (name === '__proto__' ? `[${literal(name)}]` : name)
  // An eager plugin that imports the index makes a cycle, in which this module can run before a table exists.
  const mayRunEarly = [...config.contract.kinds.values()].some(hasEagerField)
  const members = parts.map(({ local, name }) =>
    mayRunEarly ? `get ${name}() { return ${local} }` : `${keyOf(name)}: ${local}`,
  )
  return moduleOf(
    // With this first, a native bundler starts on the plugins' files while the tables are still being written.
    !target.dev && importOf('{ registry as first }', target.moduleSpecifier(inner('sources'))),
    ...parts.map(({ local, module }) => importOf(local, target.moduleSpecifier(module))),
    `export { ${parts.map(({ local, name }) => `${local} as ${name}`).join(', ')} }`,
    `export default { ${members.join(', ')} }`,
  )
}

const links = (job: Job): string =>
  moduleOf(
    importOf('{ createLinks }', job.target.runtimeSpecifier('deferred/links')),
    `export default ${PURE} createLinks(${parsed(linksOf(job))})`,
  )

function manifests(job: Job): string {
  const { target } = job
  const rules = manifestRulesOf(job)
  const hasRefs = rules.fields.some(([, field]) => field.ref)
  const hasSchemas = rules.fields.some(([, field]) => field.schema !== undefined)
  const helpers = objectOf({ links: hasRefs && 'links', compileJsonSchema: hasSchemas && 'compileJsonSchema' })
  return moduleOf(
    importOf('{ createResolve }', target.runtimeSpecifier('deferred/manifest')),
    hasRefs && importOf('links', target.moduleSpecifier(inner('links'))),
    hasSchemas && importOf('{ compileJsonSchema }', target.runtimeSpecifier('deferred/json-schema')),
    `export default ${PURE} createResolve(${parsed(rules)}, ${helpers})`,
  )
}

/**
 * The registry as JavaScript. `''` is the index, and a kind's name is the module whose default export is its table. The
 * other names have a hyphen, and are safe as the names of files.
 */
export function emitModules(model: Model, config: Config, target: Target): Modules {
  const job: Job = { model, config, target, slicesOf: createSlicesOf() }
  return new Map([
    ['', () => index(job)],
    ...(target.dev ? liveModules(job) : builtModules(job)),
    [inner('links'), () => links(job)],
    [inner('manifests'), () => manifests(job)],
  ])
}

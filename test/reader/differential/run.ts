import { setImmediate } from 'node:timers/promises'
import vm from 'node:vm'
import { transformSync } from 'esbuild'
import { createOutside } from './outside.ts'
import { type Program, resolve } from './programs.ts'
import { createRandom } from './random.ts'

export type Outcome = { type: 'value'; value: unknown } | { type: 'throws' | 'endless'; error: any }

const ENVIRONMENTS = [
  { N: '0', KEY: 'n' },
  { N: '1', KEY: 'm', A: 'a', B: 'b' },
  { N: '2', KEY: 'z', A: '1' },
  { N: '3', KEY: 'n', B: 'b' },
]

/** What a program can't know differs from one world to the next. */
export const worldsOf = (program: Program) =>
  Object.values(program).some((text) => /process\.env|outside|random/.test(text)) ? [0, 1, 2, 3] : [0]

export const createRealm = () =>
  Object.assign(vm.createContext(vm.constants.DONT_CONTEXTIFY), { structuredClone, queueMicrotask, URL })

/** V8 compiles a module anew for each world, and a function once. A generated module with no imports can be either. */
function withoutLoneModule(program: Program): Program {
  const isLone = Object.keys(program).join() === 'main.js'
  return isLone
    ? { 'main.cjs': `'use strict';${program['main.js'].replace('export default', 'module.exports =')}` }
    : program
}

/** Gives a function that runs the program under V8's own module semantics, in one of the worlds. */
export function prepare(program: Program, realm: vm.Context, timeout?: number) {
  if (!timeout) program = withoutLoneModule(program)
  const [entry] = Object.keys(program)
  const isModule = (file) => !/\.(?:cjs|json)$/.test(file)
  const textOf = (file) => (file.endsWith('.ts') ? transformSync(program[file], { loader: 'ts' }).code : program[file])
  const wrappers = new Map()

  function load(file, loaded) {
    if (loaded.has(file)) return loaded.get(file).exports
    const text = file.endsWith('.json')
      ? `module.exports = JSON.parse(${JSON.stringify(program[file])})`
      : program[file]
    if (text === undefined) throw Object.assign(new Error(`Cannot find module ${file}`), { code: 'MODULE_NOT_FOUND' })
    const wrapper = wrappers.get(file) ?? new realm.Function('module', 'exports', 'require', text)
    wrappers.set(file, wrapper)
    const module = { exports: new realm.Object() }
    loaded.set(file, module)
    try {
      wrapper.call(module.exports, module, module.exports, (specifier) =>
        load(resolve(program, specifier, file), loaded),
      )
    } catch (error) {
      loaded.delete(file)
      throw error
    }
    return module.exports
  }

  async function evaluate() {
    const loaded = new Map()
    if (!isModule(entry) && !timeout) return [load(entry, loaded)]
    const modules = new Map()
    function moduleOf(file) {
      const text = isModule(file) && file in program ? textOf(file) : 'export default import.meta.load()'
      const initializeImportMeta = (meta) => Object.assign(meta, { load: () => load(file, loaded) })
      const options = { identifier: file, context: realm, initializeImportMeta }
      if (!modules.has(file)) modules.set(file, new vm.SourceTextModule(text, options))
      return modules.get(file)
    }
    // A syntax error that came up while linking would also be an unhandled rejection.
    if (timeout) Object.keys(program).filter(isModule).forEach(moduleOf)
    const main = moduleOf(entry)
    await main.link((specifier, { identifier }) => moduleOf(resolve(program, specifier, identifier)))
    await main.evaluate({ timeout })
    return isModule(entry) ? main.namespace : [main.namespace.default]
  }

  return async function run(world: number): Promise<Outcome> {
    const random = createRandom(world)
    const { outside, meddle } = createOutside(random)
    Object.assign(realm, { outside, process: { env: { ...ENVIRONMENTS[world] } } })
    realm.Math.random = random.fraction
    const isAsync = Object.values(program).some((text) => /Promise|async|Microtask/.test(text))
    try {
      const exported = await evaluate()
      if (isAsync) await setImmediate()
      meddle()
      if (isAsync) await setImmediate()
      if (!Array.isArray(exported))
        return { type: 'value', value: 'default' in exported ? exported.default : { ...exported } }
      const [value] = exported
      return { type: 'value', value: value?.__esModule && 'default' in value ? value.default : value }
    } catch (error) {
      if (isAsync) await setImmediate()
      return { type: /timed out|call stack|Invalid string length/.test(error?.message) ? 'endless' : 'throws', error }
    }
  }
}

import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, onTestFinished } from 'vitest'
import { emitModules } from '../../src/compiler/5-emit/modules/index.ts'
import { createBuilder } from '../../src/project/builder.ts'
import { CHECKOUT, createProject, pluginFile, type Tree } from '../support/project.ts'

/** Node's own loader, so that the test runner transforms nothing. */
const require = createRequire(import.meta.url)

export const { PluginError } = require(join(CHECKOUT, 'dist/runtime.js'))

export const HELLO = `commands: { hello: { title: 'Hello', run: () => 'hi' } }`
export const logsLifecycle = (name: string) => `setup() { log('+${name}') }, teardown() { log('-${name}') }`

/** A plugin that can call `log`. */
export const plugin = (name: string, body = HELLO, { meta = '', above = '' } = {}) =>
  pluginFile(name, body, { meta, above: `import { log } from '../log.js'\n${above}` })

export const builtin = (body: string) => ({ 'src/base.js': `export default { meta: { name: 'base' }, ${body} }` })

export const caught = async (work: () => unknown): Promise<any> => {
  try {
    await work()
  } catch (error) {
    return error
  }
  throw new Error('Nothing was thrown.')
}

export const turn = () => new Promise(setImmediate)

/** Compiles a project, and runs its modules in this process. */
export async function open(config: object, tree: Tree, { dev = false, side = 'server' as 'server' | 'client' } = {}) {
  const project = createProject(
    { 'src/log.js': 'export const logged = []\nexport const log = (line) => void logged.push(line)', ...tree },
    { packages: ['zod'] },
  )
  const whole = { apiVersion: 1, kinds: { commands: {} }, ...config }
  const builder = createBuilder(whole, { root: project.root, side, listsSources: true })
  const revisions = new Map<string, number>()
  const cache = new WeakMap()
  let generation = 0

  async function emit() {
    const build = await builder.build()
    if (!build.ok) expect.fail(build.render())
    const revision = ({ candidate }) => revisions.get(candidate.file) ?? 0
    const modules = emitModules(build.model, build.config, {
      dev,
      cache,
      revision,
      pluginSpecifier: (each) => `../${each.candidate.file.slice(project.root.length + 1)}?${revision(each)}`,
      runtimeSpecifier: (file) => pathToFileURL(join(CHECKOUT, `dist/runtime/${file}.js`)).href,
      moduleSpecifier: (name) => `./${name}.js`,
    })
    const code = Object.fromEntries([...modules].map(([name, make]) => [name || 'index', make()]))
    generation++
    project.write(Object.fromEntries(Object.entries(code).map(([name, text]) => [`${generation}/${name}.js`, text])))
    return code
  }

  const code = await emit()
  const exports = require(join(project.root, '1/index.js'))
  const { logged } = require(join(project.root, 'src/log.js'))
  const live = () => require(join(project.root, '1/registry-state.js')).default
  onTestFinished(() => exports.host.stop())
  return {
    ...exports,
    project,
    code,
    live,
    /** What the plugins have logged since the last call. */
    log: () => logged.splice(0).join(' '),
    /** What the dev server does. `by` is `define` where it has no hot updates. Gives the modules' new code. */
    async edit(changes: Tree, by = 'swap', alter = (definitions: any) => definitions) {
      project.write(changes)
      for (const file of Object.keys(changes)) revisions.set(`${project.root}/${file}`, generation)
      const next = await emit()
      const definitions = require(join(project.root, `${generation}/registry-definitions.js`)).default
      await live()[by](alter(definitions))
      return next
    },
  }
}

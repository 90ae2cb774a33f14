import fs from 'node:fs'
import { join } from 'node:path'
import { packageTree } from '../support/compile.ts'
import { CHECKOUT, createProject, pluginSource, type Project, type Tree } from '../support/project.ts'

export const HELLO = `commands: { hello: { title: 'Hello', run: () => 'hi' } }`

export const mainFile = (imports: string, body: string) => ({
  'src/main.js': `${imports}\nasync function main() {\n${body}\n}\nmain()\n`,
})

/** Prints each command's id, title and result. */
export const RUN_COMMANDS = mainFile(
  `import { commands, host } from 'virtual:plugins'`,
  `await host.start()
  for (const { id, data, load } of commands) console.log(id, data.title, await (await load()).run())`,
)

export function fixtureProject(name: string, options?: Parameters<typeof createProject>[1]) {
  const project = createProject({}, options)
  fs.cpSync(join(CHECKOUT, 'fixtures/bundlers', name), project.root, { recursive: true })
  return project
}

/** A package that offers itself to the host. */
export const packageFiles = (folder: string, name: string, source: string, manifest: object = {}): Tree =>
  packageTree(name, { folder, source, ...manifest })

export const dependingOn = (...names: string[]) => ({
  'package.json': JSON.stringify({
    type: 'module',
    dependencies: Object.fromEntries(names.map((name) => [name, '*'])),
  }),
})

/** Replaces the link to the checkout with a copy, since bundlers treat what is really in node_modules differently. */
export function installForReal(project: Project) {
  const folder = 'node_modules/unplugin-registry'
  const dependency = 'node_modules/@cfworker/json-schema'
  project.write({ [folder]: null })
  for (const path of ['package.json', 'dist', dependency]) {
    fs.cpSync(join(CHECKOUT, path), join(project.root, folder, path), { recursive: true })
  }
  // What only the tools import is in no bundle, so a link will do.
  const { dependencies } = JSON.parse(project.read(`${folder}/package.json`))
  for (const path of Object.keys(dependencies).map((name) => `node_modules/${name}`)) {
    if (path !== dependency) project.write({ [`${folder}/${path}`]: { link: join(CHECKOUT, path) } })
  }
}

/** A plugin as people write CommonJS, or as a compiler writes it. */
export const commonJs = (name: string, isCompiled = false, body = HELLO) =>
  pluginSource(name, body).replace(
    'export default',
    isCompiled
      ? `Object.defineProperty(exports, '__esModule', { value: true })\nexports.default =`
      : 'module.exports =',
  )

import type { Project, Tree } from './project.ts'
import { pluginSource } from './project.ts'

/** Each diagnostic of `check`, as `code file:line`. */
export async function problemsOf(project: Project, ...args: string[]) {
  const { diagnostics } = await project.json('check', ...args)
  return diagnostics.map(({ code, file, line }) => (file ? `${code} ${file}:${line}` : code))
}

async function listOf(project: Project, args: string[]) {
  const listing = await project.json('list', ...args)
  if (listing.diagnostics) throw new Error(JSON.stringify(listing.diagnostics, null, 2))
  return listing
}

export const pluginsOf = async (project: Project, ...args: string[]) =>
  (await listOf(project, args)).plugins.map(({ name }) => name)

export const idsOf = async (project: Project, ...args: string[]) =>
  (await listOf(project, args)).extensions.map(({ id }) => id)

/** Each id's data. */
export const dataOf = async (project: Project, ...args: string[]) =>
  Object.fromEntries((await listOf(project, args)).extensions.map(({ id, data }) => [id, data]))

/** A package in `folder` that offers itself to the host `demo`. */
export const packageTree = (
  name: string,
  { folder = `node_modules/${name}`, source = pluginSource(name), ...manifest }: Record<string, any> = {},
): Tree => ({
  [`${folder}/package.json`]: JSON.stringify({
    name,
    version: '1.0.0',
    type: 'module',
    exports: './index.js',
    pluginEntries: { demo: '.' },
    ...manifest,
  }),
  [`${folder}/index.js`]: source,
})

export const dependingOn = (...names: string[]): Tree => ({
  'package.json': JSON.stringify({
    name: 'app',
    type: 'module',
    dependencies: Object.fromEntries(names.map((name) => [name, '*'])),
  }),
})

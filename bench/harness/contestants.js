// The contestants that several suites share, and the checks of their answers.
import assert from 'node:assert/strict'
import { CLI, METERED, program, runNode } from './run.js'

export const EXECUTING = 'esbuild, run, zod'

/** Holds a table, in any order, against the one that the generator meant. */
export function verifyTable({ extensions }, { expected }) {
  assert.equal(extensions.length, expected.size)
  const found = new Map(extensions.map(({ id, data }) => [id, data]))
  for (const [id, data] of expected) assert.deepEqual({ id, data: found.get(id) }, { id, data })
}

/** For the output of a program that also ran the first command. */
export function verifyUse(stdout, project) {
  const answer = JSON.parse(stdout)
  verifyTable(answer, project)
  assert.equal(answer.outcome.by, project.command)
}

const lister = (project, ...args) => ({
  project,
  args: [...METERED, ...args],
  verify: (stdout) => verifyTable(JSON.parse(stdout), project),
})

export const listing = (project, ...flags) => lister(project, CLI, 'list', '--json', ...flags)

export const listingByRunning = (project, loader) => lister(project, program('list.js'), loader)

export const starting = (project, entry, nodeFlags = []) => ({
  project,
  args: [...nodeFlags, program('start.js'), entry, project.command],
  verify: (stdout) => verifyUse(stdout, project),
})

export const entryOf = (bundler, app) => `dist/${app}/main.${bundler.endsWith('pack') ? 'cjs' : 'js'}`

/** A build is right if its bundle is. */
export const building = (project, bundler, app) => ({
  project,
  args: [program('build.js'), bundler, app],
  before: () => project.remove(`dist/${app}`),
  verify: () => verifyUse(runNode(project.root, starting(project, entryOf(bundler, app)).args).stdout, project),
})

/** The gzipped bytes that Vite's bundle loads: `atStart`, and on average `forOne` of the commands after that. */
export const bytesOf = (project, app, commands = []) =>
  runNode(project.root, [program('bytes.js'), entryOf('vite', app), ...commands]).figures

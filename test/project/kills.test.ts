import { expect, test } from 'vitest'
import { dataOf, dependingOn, packageTree } from '../support/compile.ts'
import { BIN, configFile, createProject, pluginFile, run } from '../support/project.ts'

/** Kills the process half way through its first write to a path that holds `KILL_AT`. */
const KILLER = `const fs = require('node:fs')
const write = fs.writeFileSync
fs.writeFileSync = (path, content, options) => {
  if (!String(path).includes(process.env.KILL_AT)) return write(path, content, options)
  write(path, content.slice(0, content.length / 2), options)
  process.kill(process.pid, 'SIGKILL')
}
require('node:module').syncBuiltinESMExports()`

const killedAt = (root: string, name: string, args: string[]) =>
  run(root, process.execPath, ['--require', './killer.cjs', BIN, ...args], { KILL_AT: name })

test.each([
  ['registry.lock.json', ['acknowledge', '--yes'], { 'node_modules/kit/added.txt': '' }],
  ['registry.contract.json', ['contract'], configFile('kinds: { commands: {}, added: {} }')],
  ['src/virtual-plugins.d.ts', ['generate'], pluginFile('added', 'commands: { x: {} }')],
])('a kill while %s is written leaves the old one, and the next run writes the new', async (file, args, change) => {
  const project = createProject({
    ...configFile(),
    ...pluginFile('a'),
    ...(args[0] === 'acknowledge' && { ...dependingOn('kit'), ...packageTree('kit') }),
    'killer.cjs': KILLER,
  })
  await project.cli(...args)
  const old = project.read(file)
  project.write(change)

  expect((await killedAt(project.root, file.replace('src/', ''), args)).status).toBe('SIGKILL')
  expect(project.read(file)).toBe(old)
  expect((await project.cli(...args)).status).toBe(0)
  expect(project.read(file)).toContain('added')
})

test('the cache that a killed run leaves gives the right table', async () => {
  const titled = (title: string) => pluginFile('a', `commands: { x: { title: '${title}' } }`)
  const project = createProject({ ...configFile(), ...titled('first'), 'killer.cjs': KILLER })
  await dataOf(project)
  project.write(titled('other'))

  expect((await killedAt(project.root, `${project.root}/node_modules/.cache`, ['list'])).status).toBe('SIGKILL')
  expect(await dataOf(project)).toEqual({ 'a/commands/x': { title: 'other' } })
})

import fs from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CHECKOUT, configFile, createProject, pluginFile } from '../support/project.ts'

const CACHE = 'node_modules/.cache/unplugin-registry'

/** The package as a copy of its own, so that its bytecode is this test's alone. */
function projectWithCopy() {
  const project = createProject(
    { 'node_modules/unplugin-registry': null, 'a.js': 'export default [1, 2].map((n) => n * 2)' },
    { packages: ['oxc-parser', 'oxc-resolver'] },
  )
  const copy = join(project.root, 'node_modules/unplugin-registry')
  for (const part of ['dist', 'package.json']) fs.cpSync(join(CHECKOUT, part), join(copy, part), { recursive: true })
  const read = async () => (await project.node(join(copy, 'dist/cli.js'), 'read', './a.js', '--json')).stdout
  const kept = () => fs.readdirSync(join(project.root, CACHE)).map((name) => join(project.root, CACHE, name))
  return { ...project, copy, read, kept }
}

test('bytecode is written once, and used from then on', async () => {
  const { read, kept } = projectWithCopy()
  expect(await read()).toBe('[2,4]\n')
  const identities = () => kept().map((file) => fs.statSync(file).ino)
  const first = identities()
  expect(first).toHaveLength(2)
  expect(await read()).toBe('[2,4]\n')
  expect(identities()).toEqual(first)
})

test('bytecode that is damaged, out of date or in the way changes no answer', async () => {
  const { copy, read, kept, write } = projectWithCopy()
  await read()
  for (const damage of [(bytes) => bytes.fill(0, 5000), (bytes) => bytes.subarray(0, 5000)]) {
    for (const file of kept()) fs.writeFileSync(file, damage(fs.readFileSync(file)))
    expect(await read()).toBe('[2,4]\n')
  }

  // V8 itself compares only the length of the source.
  const script = join(copy, 'dist/script-reader.js')
  fs.writeFileSync(script, fs.readFileSync(script, 'utf8').replace('=> left * right', '=> left + right'))
  expect(await read()).toBe('[3,4]\n')

  write({ [CACHE]: null })
  write({ [CACHE]: 'a file, so nothing can be written below it' })
  expect(await read()).toBe('[3,4]\n')
})

test.each([[[]], [['--no-turbo-inlining', '--semi_space_growth_factor=3']]])(
  "a long compile leaves V8's flags as it found them: %j",
  async (flags) => {
    const plugins = Array.from({ length: 160 }, (_, index) => pluginFile(`p${index}`))
    const project = createProject({
      ...configFile(),
      ...Object.assign({}, ...plugins),
      'main.js': `import v8 from 'node:v8'
        import { check } from 'unplugin-registry/node'
        const before = v8.cachedDataVersionTag()
        const { plugins } = await check()
        console.log(plugins.length, v8.cachedDataVersionTag() === before)`,
    })
    expect(await project.node(...flags, 'main.js')).toEqual({ status: 0, stdout: '160 true\n', stderr: '' })
  },
)

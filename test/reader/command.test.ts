import { expect, test } from 'vitest'
import { createProject } from '../support/project.ts'

const project = () =>
  createProject({
    'a.js': `const value = { list: [1, undefined, -0], names: new Set(['a']), run() {}, gone: undefined, now: Date.now() }
value.self = value
value.open = { ...process.env, known: 'a\\u001b[2J' }
export default value`,
    'broken.js': 'export default {',
  })

test('--json marks what JSON has no form for', async () => {
  expect(await project().json('read', './a.js')).toEqual({
    list: [1, { $js: 'undefined' }, { $js: '-0' }],
    names: { $js: 'new Set(["a"])' },
    run: { $code: 'a.js:1:69' },
    now: { $unknown: 'the time is only known at run time', at: 'a.js:1:98' },
    self: { $cycle: true },
    open: { known: 'a\u001B[2J', $more: { $unknown: 'the environment is only known at run time', at: 'a.js:3:19' } },
  })
})

test('a Map is not spelled out if that would lose a named property of an array', async () => {
  const { json } = createProject({ 'a.js': `export default new Map([[1, Object.assign([2], { name: 'x' })]])` })
  expect(await json('read', './a.js')).toMatchObject({ $unknown: 'JSON has no form for this Map' })
})

test('a path narrows the value, and the tree keeps text as text', async () => {
  const { cli, json } = project()
  expect(await json('read', 'a.js', 'list.0')).toBe(1)
  expect((await cli('read', './a.js', 'open')).stdout).toContain('known: "a\\u001b[2J"\n(other keys): unknown')
})

test('a syntax error exits 1 with its place, and a missing module is a wrong call', async () => {
  const { cli } = project()
  expect(await cli('read', './broken.js')).toMatchObject({ status: 1, stderr: expect.stringMatching(/^broken\.js:1:/) })
  expect(await cli('read', './gone.js')).toMatchObject({ status: 2, stderr: expect.stringContaining('gone.js') })
})

test.each(['eslint-plugin-promise', 'eslint-plugin-regexp', 'eslint-plugin-security'])(
  'the rules of %s are read as importing it gives them',
  async (name) => {
    const { json, node } = createProject({}, { packages: [name] })
    const script = `const { rules } = (await import('${name}')).default; console.log(JSON.stringify(rules))`
    const metaOf = (rules: object) => Object.entries(rules).map(([rule, { meta }]) => [rule, meta])
    const real = metaOf(JSON.parse((await node('--input-type=module', '--eval', script)).stdout))
    expect(real.length).toBeGreaterThan(10)
    expect(metaOf(await json('read', name, 'rules'))).toEqual(real)
  },
)

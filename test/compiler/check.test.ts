import { describe, expect, test } from 'vitest'
import { dataOf, idsOf, packageTree, problemsOf } from '../support/compile.ts'
import { configFile, createProject, pluginFile } from '../support/project.ts'

const withZod = (shape: string, tree: object) =>
  createProject(
    {
      'registry.config.js': `import { z } from 'zod'\n${configFile(`kinds: { tools: { shape: ${shape} } }`)['registry.config.js']}`,
      ...tree,
    },
    { packages: ['zod'] },
  )

describe('an open kind', () => {
  test('refuses a field that mixes data with code once, where the plugin sets it', async () => {
    const project = createProject(
      {
        ...configFile(),
        ...pluginFile('a', 'commands: { x: { view: memo(() => null),\ninput: z.object({ q: z.string() }) } }', {
          above: `import { memo } from 'react'; import { z } from 'zod'`,
        }),
      },
      { packages: ['react', 'zod'] },
    )
    expect((await project.json('check')).diagnostics).toMatchObject([
      { code: 'invalid-field', file: 'src/plugins/a.js', line: 4, hint: expect.stringContaining('{ view: code() }') },
      { file: 'src/plugins/a.js', line: 5, hint: expect.stringContaining('code()') },
    ])
  })

  test('keeps data and leaves out code, whatever form that has', async () => {
    const project = createProject({
      ...configFile(),
      'src/icon.svg': '<svg/>',
      ...pluginFile(
        'a',
        `commands: {
          one: { title: 'One', icon, view: class {}, run() {}, on: { open() {}, close: [() => {}] }, keys: [], unset: undefined },
          two: () => {},
          three: {},
          four: new (class { title = 'Four'; run() {} })(),
          five: { nested: { ['__proto__']: 1, unset: undefined } },
        }`,
        { above: `import icon from '../icon.svg'` },
      ),
    })
    expect(JSON.stringify(Object.values(await dataOf(project)))).toBe(
      '[{"title":"One","keys":[]},{},{},{"title":"Four"},{"nested":{"__proto__":1}}]',
    )
  })
})

describe('a shaped kind', () => {
  test('takes a function from a module that only the bundler knows, but not from a missing file', async () => {
    const from = (name: string, specifier: string) =>
      pluginFile(name, 'tools: { t: { run: wrap(() => {}) } }', { above: `import { wrap } from '${specifier}'` })
    const project = createProject({
      ...configFile('kinds: { tools: { shape: { run: fn() } } }'),
      ...from('a', 'vscode'),
      ...from('b', './gone.js'),
    })
    expect(await problemsOf(project)).toEqual(['unreadable src/plugins/b.js:1'])
  })

  test("finds an instance's fields on its prototype, and lets it have more", async () => {
    const above = `class Tool { calls = new Map(); get title() { return 'Mine' } run() {} }`
    const project = createProject({
      ...configFile('kinds: { tools: { shape: { title: data(), run: fn() } } }'),
      ...pluginFile('a', 'tools: { t: new Tool() }', { above }),
    })
    expect(await dataOf(project)).toEqual({ 'a/tools/t': { title: 'Mine' } })
  })

  test('takes code that cannot be read', async () => {
    const project = createProject({
      ...configFile('kinds: { tools: { shape: { title: data(), view: code(), run: fn() } } }'),
      ...pluginFile('a', `tools: { t: { title: 'T', view: globalThis.View, run: promisify(exec) } }`, {
        above: `import { promisify } from 'node:util'\nimport { exec } from 'node:child_process'`,
      }),
    })
    expect(await dataOf(project)).toEqual({ 'a/tools/t': { title: 'T' } })
  })

  test('may be one value, or one function that overrides another', async () => {
    const project = createProject({
      ...configFile(
        `kinds: { colors: { shape: data({ schema: { type: 'string' } }) }, metrics: { shape: fn(), collisions: 'override' } }`,
      ),
      ...pluginFile(
        'a',
        `colors: { sky: 'blue' }, metrics: { one: () => 1, two: Object.assign(() => 2, { overrides: 'a/metrics/one' }) }`,
      ),
    })
    expect(await dataOf(project)).toEqual({ 'a/colors/sky': 'blue', 'a/metrics/one': {} })
  })

  test('has a names pattern that forgets its last match', async () => {
    const project = createProject({
      ...configFile('kinds: { tools: { names: /^[a-z]+$/g } }'),
      ...pluginFile('a', 'tools: { one: {}, two: {} }'),
    })
    expect(await idsOf(project)).toEqual(['a/tools/one', 'a/tools/two'])
  })
})

describe('a Standard Schema', () => {
  test('gives its output, and may default or spare a field', async () => {
    const shape = `{ title: data(z.string().trim()), size: data(z.number().default(3)), note: data(z.string().optional()) }`
    expect(await dataOf(withZod(shape, pluginFile('a', `tools: { t: { title: ' T ' } }`)))).toEqual({
      'a/tools/t': { title: 'T', size: 3 },
    })
  })

  test("checks the field's default, as it would an author's value", async () => {
    const tree = pluginFile('a', 'tools: { t: {} }')
    expect(await dataOf(withZod(`{ title: data(z.string().trim(), { default: ' T ' }) }`, tree))).toEqual({
      'a/tools/t': { title: 'T' },
    })
    expect(await problemsOf(withZod(`{ title: data(z.string(), { default: 1 }) }`, tree))).toEqual([
      'invalid-config registry.config.js:3',
    ])
  })

  test('is waited for, and its issues are placed inside the value', async () => {
    const shape = `{ tags: data(z.array(z.string().refine(async (tag) => tag !== 'bad'))) }`
    const project = withZod(shape, pluginFile('a', `tools: { t: { tags: [\n'good',\n'bad',\n] } }`))
    expect(await problemsOf(project)).toEqual(['invalid-field src/plugins/a.js:5'])
  })

  test.each([
    ['z.coerce.date()', 'not JSON'],
    [`z.string().transform(() => { throw new Error('oops') })`, 'oops'],
  ])('%s is an error, not a changed value', async (schema, words) => {
    const project = withZod(`{ when: data(${schema}) }`, pluginFile('a', `tools: { t: { when: '2020-01-01' } }`))
    expect((await project.json('check')).diagnostics).toMatchObject([
      { code: 'invalid-field', message: expect.stringContaining(words) },
    ])
  })

  test("for a plugin's options is left for run time", async () => {
    const options = `options: { defaults: { size: 1 }, schema: z.object({ size: z.number() }) }, tools: { t: { title: 'T' } }`
    const project = withZod('{ title: data() }', pluginFile('a', options, { above: `import { z } from 'zod'` }))
    expect(await dataOf(project)).toEqual({ 'a/tools/t': { title: 'T' } })
  })
})

test('a file saved on Windows has the same lines and columns', async () => {
  const source = pluginFile('a', `/* é 🧩 */ extras: {}`)['src/plugins/a.js']!
  const project = createProject({ ...configFile(), 'src/plugins/a.js': source })
  const clean = await project.cli('check')
  project.write({ 'src/plugins/a.js': `\uFEFF${source.replaceAll('\n', '\r\n')}` })
  expect(await project.cli('check')).toEqual(clean)
  expect(clean.stderr).toContain('src/plugins/a.js:3:14')
})

test('an unreadable expression is shown once where its own start is the cause', async () => {
  const project = createProject({ ...configFile(), ...pluginFile('a', 'commands: { x: { t: process.env.T } }') })
  expect((await project.json('check')).diagnostics).toMatchObject([{ code: 'unreadable', related: [] }])
})

describe('forbid', () => {
  const forbidding = (rules: string, above: string, tree = {}) =>
    createProject({
      ...configFile(`kinds: {}, alias: { disk: 'node:fs' }, forbid: ${rules}`),
      ...pluginFile('a', '', { above }),
      ...tree,
    })

  test.each([
    [`['fs']`, `import 'node:fs'`],
    [`['node:fs']`, `import 'disk'`],
    [`['node:*']`, `import 'os'`],
    [`['@acme/*']`, `const later = () => import('@acme/db/client')`],
    [`['db']`, `import '../../node_modules/db/index.js'`],
    [`['./node_modules/db']`, `import 'db'`],
    [`['./src/db']`, `import '../db.js'`],
    [`['./src/*.js']`, `import '../db'`],
    [`['fs']`, `const all = import.meta.glob('./*.txt')`],
  ])('%s refuses %s', async (imports, above) => {
    const project = forbidding(`{ imports: ${imports} }`, above, {
      ...packageTree('db', { source: '' }),
      'src/db.js': '',
    })
    expect(await problemsOf(project)).toEqual(['forbidden src/plugins/a.js:1'])
  })

  test('looks inside packages and components', async () => {
    const project = forbidding(`{ imports: ['fs'] }`, `import View from '../View.vue'`, {
      'src/View.vue': `<template>import "fs"</template>\n<script setup lang="ts">\nimport 'db'\n</script>`,
      ...packageTree('db', { source: `\nimport 'fs'` }),
    })
    const { diagnostics } = await project.json('check')
    expect(diagnostics).toMatchObject([
      {
        file: 'node_modules/db/index.js',
        line: 2,
        related: [
          { file: 'src/View.vue', line: 3 },
          { file: 'src/plugins/a.js', line: 1 },
        ],
      },
    ])
  })

  test('leaves lookalikes and local names alone', async () => {
    const project = forbidding(
      `{ imports: ['fs', 'node:*'], globals: ['fetch'] }`,
      `import 'fs-lookalike'\nconst fetch = () => {}\nfetch()`,
      packageTree('fs-lookalike', { source: '' }),
    )
    expect(await problemsOf(project)).toEqual([])
  })
})

test("an `overrides` on code that can't be read is not passed over", async () => {
  const above = 'const traced = globalThis.trace ?? ((run) => run)'
  const project = createProject({
    ...configFile(`kinds: { metrics: { shape: fn(), collisions: 'override' } }`),
    ...pluginFile('a', 'metrics: { x: traced(() => 1) }', { above }),
  })
  expect(await idsOf(project)).toEqual(['a/metrics/x'])
  project.write(
    pluginFile('b', `metrics: { y: Object.assign(traced(() => 2), { overrides: 'a/metrics/x' }) }`, { above }),
  )
  expect(await problemsOf(project)).toEqual(['unreadable src/plugins/b.js:4'])
})

test.each([
  ['a bare word', '{\n  "a": 1,\n  "b": nope\n}', 3, 9],
  ['single quotes', `{\n  "é😀": 1,\n  "b": 'x'\n}`, 3, 8],
  ['a last comma', '{\n  "a": 1,\n}', 3, 1],
  ['an early end', '[\n  1,\n', 2, 5],
])('imported JSON with %s is an error at that place', async (_, text, line, column) => {
  const project = createProject({
    ...configFile(),
    'src/data.json': text,
    ...pluginFile('a', 'commands: { it: { data } }', { above: `import data from '../data.json'` }),
  })
  expect((await project.json('check')).diagnostics).toMatchObject([
    { code: 'syntax-error', file: 'src/data.json', line, column },
  ])
})

test('an import of a name that is not exported says so', async () => {
  const project = createProject({
    ...configFile(),
    'src/plugins/a.js': `import { definePlugin } from 'unplugin-registry'\nexport default definePlugin({})`,
  })
  expect((await project.json('check')).diagnostics).toMatchObject([
    { message: 'This module has no export named "definePlugin".', hint: expect.stringContaining('the name'), line: 1 },
  ])
})

import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { code, data, event, fn, gate, ref } from '../../src/index.ts'
import { resolveConfig } from '../../src/project/config/resolve.ts'
import { compareSnapshots } from '../../src/snapshot/compare.ts'
import { snapshotOf } from '../../src/snapshot/snapshot.ts'
import { createProject } from '../support/project.ts'

describe('each change has its class', () => {
  const frozen = (keys) =>
    snapshotOf(resolveConfig({ apiVersion: 1, kinds: {}, ...keys }, { root: '/' }, { root: '/' }).contract)
  const between = async (old, next) =>
    compareSnapshots(await frozen(old), await frozen(next)).map(
      (change) => `${change.class} ${change.path} ${change.what}`,
    )
  const kind = (tools) => ({ kinds: { tools } })
  const field = (a) => kind({ shape: a ? { a } : {} })
  const opaque = { '~standard': { version: 1, vendor: 'own', validate: () => ({ issues: [{ message: 'no' }] }) } }

  // The last column is the class of the way back.
  test.each([
    [kind({}), {}, 'breaking kinds.tools was removed', 'compatible'],
    [kind({}), field(), 'breaking kinds.tools.shape changed from open to fields', 'breaking'],
    [field(fn({ optional: true })), field(), 'breaking kinds.tools.shape.a was removed', 'compatible'],
    [field(), field(fn()), 'breaking kinds.tools.shape.a was added, and is required', 'breaking'],
    [field(), field(data({ default: 1 })), 'compatible kinds.tools.shape.a was added', 'breaking'],
    [field(), field(data(z.string().optional())), 'compatible kinds.tools.shape.a was added', 'breaking'],
    [field(data({ optional: true })), field(data()), 'breaking kinds.tools.shape.a is now required', 'compatible'],
    [field(code()), field(fn()), 'breaking kinds.tools.shape.a changed from code() to fn()', 'compatible'],
    [field(data()), field(data({ unique: true })), 'breaking kinds.tools.shape.a.unique was set to true', 'compatible'],
    [
      field(data({ default: 1 })),
      field(data({ default: 2 })),
      'compatible kinds.tools.shape.a.default changed from 1 to 2',
      'compatible',
    ],
    [field(data()), field(data(z.string())), 'breaking kinds.tools.shape.a now has a schema', 'compatible'],
    [
      field(data(z.enum(['x', 'y']))),
      field(data(z.enum(['x']))),
      'breaking kinds.tools.shape.a no longer accepts "y"',
      'compatible',
    ],
    [
      field(data(z.string())),
      field(data(opaque)),
      'unproven kinds.tools.shape.a has another schema, and one of the two has no JSON Schema',
      'unproven',
    ],
    [
      field(ref('tools')),
      field(ref('tools', { many: true })),
      'breaking kinds.tools.shape.a.many was set to true',
      'breaking',
    ],
    [
      kind({ shape: data(z.number()) }),
      kind({ shape: data(z.number().min(1)) }),
      'breaking kinds.tools.shape now has a minimum of 1',
      'compatible',
    ],
    [kind({}), kind({ names: /^a/ }), 'breaking kinds.tools.names was set to "/^a/"', 'compatible'],
    [
      kind({ names: /^a/ }),
      kind({ names: /^a/i }),
      'unproven kinds.tools.names changed from "/^a/" to "/^a/i"',
      'unproven',
    ],
    [kind({}), kind({ flat: true }), 'breaking kinds.tools.flat was set to true', 'breaking'],
    [
      kind({ collisions: 'replace' }),
      kind({ collisions: 'override' }),
      'breaking kinds.tools.collisions changed from "replace" to "override"',
      'compatible',
    ],
    [
      kind({}),
      kind({ capabilities: { a: 'advisory' } }),
      'compatible kinds.tools.capabilities.a was added',
      'breaking',
    ],
    [
      kind({ capabilities: { a: 'advisory' } }),
      kind({ capabilities: { a: 'required' } }),
      'breaking kinds.tools.capabilities.a is now required',
      'compatible',
    ],
    [{ hooks: { a: event() } }, {}, 'breaking hooks.a was removed', 'compatible'],
    [
      { hooks: { a: gate() } },
      { hooks: { a: event() } },
      'breaking hooks.a.role changed from "gate" to "event"',
      'breaking',
    ],
    [
      { hooks: { a: gate({ subject: 's' }) } },
      { hooks: { a: gate() } },
      'breaking hooks.a.subject is no longer "s"',
      'compatible',
    ],
    [{}, { configs: { shape: { a: data() } } }, 'compatible configs.shape.a was added', 'breaking'],
    [
      {},
      { configs: { shape: {}, manifest: { a: data() } } },
      'breaking configs.manifest.a was added, and is required',
      'breaking',
    ],
    [{}, { requires: ['health'] }, 'breaking requires now has "health"', 'compatible'],
    [{}, { forbid: { globals: ['fetch'] } }, 'breaking forbid.globals now has "fetch"', 'compatible'],
    [{ name: 'a' }, { name: 'b' }, 'breaking name changed from "a" to "b"', 'breaking'],
  ])('%#: $2', async (old, next, change, back) => {
    expect(await between(old, next)).toEqual([change])
    expect((await between(next, old)).map((each) => each.split(' ')[0])).toEqual([back])
  })

  test('a rename is told as one', async () => {
    expect(await between(kind({}), { kinds: { actions: { formerly: ['tools'] } } })).toEqual([
      'breaking kinds.tools was renamed to "actions"',
      'compatible kinds.actions was added',
    ])
  })

  test('the order of keys is no part of a snapshot', async () => {
    const [a, b] = await Promise.all(
      [kind({ shape: { x: fn(), y: fn() } }), kind({ shape: { y: fn(), x: fn() } })].map(frozen),
    )
    expect(JSON.stringify(a)).toBe(JSON.stringify(b))
  })
})

describe('the command', () => {
  const FILE = 'registry.contract.json'
  const config = (shape = 'title: data(), run: fn()', apiVersion: number | string = 1) => ({
    'registry.config.js': `import { data, fn } from 'unplugin-registry'
      export default { apiVersion: ${JSON.stringify(apiVersion)}, kinds: { tools: { shape: { ${shape} } } } }`,
  })

  async function recorded(...parts: Parameters<typeof config>) {
    const project = createProject(config(...parts))
    expect((await project.cli('contract')).stdout).toContain(`Wrote ${FILE}`)
    return project
  }

  test('a breaking change fails the check, and is recorded only with a new major version or by force', async () => {
    const project = await recorded()
    const before = project.read(FILE)
    project.write(config('run: fn()', '1.1.0'))
    for (const args of [['--check'], []]) {
      const { status, stdout, stderr } = await project.cli('contract', ...args)
      expect(status).toBe(1)
      expect(stdout).toContain('breaking    kinds.tools.shape.title was removed')
      expect(stderr).toContain('set apiVersion to 2.0.0')
    }
    project.write(config('run: fn()', 2))
    expect((await project.cli('contract', '--check')).status).toBe(0)
    expect(project.read(FILE)).toBe(before)
    expect(await project.json('contract')).toMatchObject({ from: '1.0.0', to: '2.0.0', written: true, diagnostics: [] })

    project.write(config('', 1))
    expect((await project.cli('contract', '--check')).stderr).toContain('went down from 2.0.0 to 1.0.0')
    expect((await project.cli('contract', '--force')).status).toBe(0)
    expect((await project.cli('contract', '--check')).stdout).toContain('is up to date')
  })

  test('in 0.x a new minor version may break, and a patch may not', async () => {
    const project = await recorded('title: data()', '0.3.0')
    project.write(config('', '0.3.1'))
    expect((await project.cli('contract', '--check')).status).toBe(1)
    project.write(config('', '0.4.0'))
    expect((await project.cli('contract', '--check')).status).toBe(0)
  })

  test('a change that cannot be decided fails the check until it is recorded', async () => {
    const matching = (pattern: string) => `key: data({ schema: { type: 'string', pattern: '${pattern}' } })`
    const project = await recorded(matching('^a'))
    project.write(config(matching('^[ab]')))
    expect(await project.json('contract', '--check')).toMatchObject({
      changes: [{ class: 'unproven' }],
      diagnostics: [{ code: 'breaking-change' }],
    })
    expect((await project.cli('contract')).status).toBe(0)
    expect((await project.cli('contract', '--check')).status).toBe(0)
  })

  test('it names a schema that it cannot see into', async () => {
    const project = await recorded(
      `key: data({ '~standard': { version: 1, vendor: 'own', validate: (value) => ({ value }) } })`,
    )
    const { status, stdout } = await project.cli('contract', '--check')
    expect(stdout).toContain('the schema of kinds.tools.shape.key, which offers no JSON Schema')
    expect(status).toBe(0)
  })

  test('a snapshot that was saved with a BOM and CRLF is as good, and is left alone', async () => {
    const project = await recorded()
    const saved = `\uFEFF${project.read(FILE).replaceAll('\n', '\r\n')}`
    project.write({ [FILE]: saved })
    expect(await project.json('contract')).toMatchObject({ changes: [], written: false, diagnostics: [] })
    expect(project.read(FILE)).toBe(saved)
  })

  test.each([
    ['{\n  "format": 1,\n  oops', 'it is not JSON', 3],
    ['{\n<<<<<<< HEAD\n', 'the markers of a merge conflict', 2],
    [
      '{ "format": 1, "apiVersion": "1.0.0", "kinds": { "tools": { "fields": [] } } }',
      'kinds.tools.fields must be an object',
      1,
    ],
    ['{ "format": 2 }', 'has format 2', 1],
  ])('a snapshot that cannot be used is kept: %j', async (text, says, line) => {
    const project = createProject({ ...config(), [FILE]: text })
    const { diagnostics } = await project.json('contract')
    expect(diagnostics).toMatchObject([
      { code: 'invalid-snapshot', message: expect.stringContaining(says), file: FILE, line },
    ])
    expect(project.read(FILE)).toBe(text)
  })

  test('with no snapshot the check fails, and writes none', async () => {
    const project = createProject(config())
    expect((await project.cli('contract', '--check')).status).toBe(1)
    expect(project.has(FILE)).toBe(false)
  })
})

import { createHash } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { data, ref } from '../../src/index.ts'
import { builtin, caught, open, plugin } from './open.ts'

const config = {
  builtins: ['./src/base.js'],
  kinds: { rules: {} },
  configs: {
    shape: {
      level: data({ schema: { type: 'integer' } }),
      limits: data(z.object({ lines: z.number().optional(), depth: z.number().default(1) })),
      rule: ref('rules'),
      checks: ref('rules', { many: true, at: 'uses.*.type' }),
    },
    manifest: { name: data(z.string()), seed: data({ default: 7 }), note: data(z.string().optional()) },
  },
}
const tree = {
  ...builtin(`rules: { basic: {} }, configs: { plain: { rule: 'basic' } }`),
  ...plugin(
    'acme',
    `rules: { tidy: {} },
    configs: { base: { level: 1, limits: { lines: 100 }, rule: 'acme/rules/tidy' }, strict: { level: 2, limits: { depth: 3 } } }`,
    { above: `log('acme loads')` },
  ),
}

describe.each([{ dev: false }, { dev: true }])('%o', (mode) => {
  test('resolve applies extends in order, then the manifest, and loads no plugin', async () => {
    const { configs, log } = await open(config, tree, mode)
    const manifest = {
      name: 'run',
      plugins: ['acme'],
      extends: ['plain', 'acme/configs/base', 'acme/configs/strict'],
      level: 9,
    }
    const first = await configs.resolve(manifest)
    const text = '{"level":9,"limits":{"depth":3},"name":"run","rule":"acme/rules/tidy","seed":7}'
    expect(first).toEqual({ config: JSON.parse(text), identity: createHash('sha256').update(text).digest('hex') })
    first.config.limits.depth = 0
    expect((await configs.resolve(manifest)).config.limits).toEqual({ depth: 3 })
    expect(log()).toBe('')
  })
})

test('identity ignores the order of keys, and nothing else', async () => {
  const { configs } = await open(config, tree)
  const identityOf = async (seed) => (await configs.resolve({ name: 'é', seed })).identity
  expect(await identityOf([{ a: 1, b: { c: 2, d: 3 } }])).toBe(
    await identityOf([{ b: { d: 3, c: 2 }, a: 1, e: undefined }]),
  )
  const all = await Promise.all(
    [[1, 2], [2, 1], ['1', 2], { 0: 1, 1: 2 }, null, JSON.parse('{"__proto__":1}'), {}].map(identityOf),
  )
  expect(new Set(all).size).toBe(all.length)
})

test('a manifest is refused with the key or the id at fault', async () => {
  const { configs, host } = await open(config, tree)
  const cyclic: any = {}
  cyclic.self = cyclic
  const checks = (type: unknown) => ({ checks: [{ uses: { a: { type: 'basic' }, b: { type } } }] })
  const cases: [object, string][] = [
    [{ levle: 1 }, '"levle" is not in its keys. Did you mean "level"?'],
    [JSON.parse('{ "__proto__": {} }'), '"__proto__" is not in its keys'],
    [{ name: undefined }, 'name is required.'],
    [{ plugins: 'acme' }, 'plugins must be a list of strings.'],
    [{ plugins: ['./acme.js'] }, '"./acme.js" is not in the registry.'],
    [{ extends: ['acme/configs/strikt'] }, 'Did you mean "acme/configs/strict"?'],
    [
      { extends: ['acme/configs/strict'] },
      '"acme/configs/strict" comes from the plugin "acme". Add that to "plugins".',
    ],
    [{ rule: 'acme/rules/tidy' }, '"acme/rules/tidy" comes from the plugin "acme"'],
    [{ rule: 'constructor' }, 'rule: "constructor" is not in rules.'],
    [checks('basik'), 'checks.0.uses.b.type: "basik" is not in rules. Did you mean "basic"?'],
    [checks(1), 'checks.0.uses.b.type must be an id.'],
    [{ checks: {} }, 'checks must be a list.'],
    [{ level: 1.5 }, 'level must be an integer.'],
    [{ limits: { depth: 'deep' } }, 'limits.depth must be a number.'],
    [{ seed: [NaN] }, 'seed.0 is not JSON.'],
    [{ seed: new Date() }, 'seed is not JSON.'],
    [{ seed: cyclic }, 'seed.self holds itself.'],
    [{ seed: JSON.parse('['.repeat(50_000) + ']'.repeat(50_000)) }, 'nested too deeply'],
  ]
  for (const [manifest, message] of cases) {
    const error = await caught(() => configs.resolve({ name: 'run', ...manifest }))
    expect([error.code, error.message]).toEqual(['INVALID_MANIFEST', expect.stringContaining(message)])
  }
  for (const manifest of [null, [], '{}', undefined])
    await expect(configs.resolve(manifest)).rejects.toThrow('must be an object')

  await host.start({ disable: { plugins: ['acme'] } })
  await expect(configs.resolve({ name: 'run', plugins: ['acme'] })).rejects.toThrow('"acme" is not in the registry')
  await expect(configs.resolve({ name: 'run', rule: 'acme/rules/tidy' })).rejects.toThrow('is disabled')
})

test("an id that a shared config refers to can't be disabled", async () => {
  const { host } = await open(config, tree)
  await expect(host.start({ disable: { rules: ['basic'] } })).rejects.toThrow('"base" needs "basic"')
})

test('a schema that throws on an absent value makes its field required', async () => {
  const name = data(z.preprocess((text: string) => text.trim(), z.string()))
  const { configs } = await open({ configs: { shape: {}, manifest: { name } } }, {})
  await expect(configs.resolve({})).rejects.toThrow('name is required.')
})

test('a part of a schema that has no JSON form leaves the rest of it in force', async () => {
  const server = data(z.object({ port: z.number(), extra: z.custom(() => true).optional() }))
  const { configs } = await open({ kinds: {}, configs: { shape: { server } } }, {})
  expect((await configs.resolve({ server: { port: 1, extra: 'x' } })).config).toEqual({
    server: { port: 1, extra: 'x' },
  })
  expect((await caught(() => configs.resolve({ server: 42 }))).message).toContain('server must be an object')
})

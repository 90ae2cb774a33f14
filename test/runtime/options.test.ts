import { expect, test, vi } from 'vitest'
import { pluginSource } from '../support/project.ts'
import { caught, HELLO, logsLifecycle, open, plugin } from './open.ts'

const SHOWS = 'setup({ options }) { log(JSON.stringify(options)) }'
const JSON_SCHEMA = `{
  type: 'object', required: ['token'], additionalProperties: false,
  properties: { token: { type: 'string' }, port: { type: 'integer', default: 80 } },
}`
const ZOD = 'z.strictObject({ token: z.string(), port: z.int().default(80) })'
const WITH_ZOD = { above: `import { z } from 'zod'` }

test('each layer replaces the last by top-level key, until stop', async () => {
  const config = {
    plugins: [{ from: './extra/a.js', options: { b: 2, c: 2, d: 2 } }],
    options: { a: { c: 3, d: 3, deep: { y: 3 } } },
  }
  const source = pluginSource('a', `options: { defaults: { a: 1, b: 1, c: 1, d: 1, deep: { x: 1 } } }`)
  const { host, plugins } = await open(config, { 'extra/a.js': source })
  await host.start({ options: { a: { d: 4, c: undefined } } })
  expect(host.context('a').options).toEqual({ a: 1, b: 2, c: 3, d: 4, deep: { y: 3 } })
  await host.reload('a', { options: { a: 5 } })
  expect(plugins.get('a').options).toMatchObject({ a: 5, d: 4 })
  await host.stop()
  expect(plugins.get('a').options).toMatchObject({ a: 1, d: 3 })
})

test.each([
  ['a JSON Schema', JSON_SCHEMA],
  ['a Standard Schema', ZOD],
  ["a JSON Schema that can't be read", `z.toJSONSchema(${ZOD}, { io: 'input' })`],
])('%s validates before any setup, and a plugin gets its output', async (_, schema) => {
  const { host, log } = await open(
    {},
    { ...plugin('a', logsLifecycle('a')), ...plugin('b', `options: { schema: ${schema} }, ${SHOWS}`, WITH_ZOD) },
  )
  for (const [options, key] of [
    [undefined, 'token'],
    [{ token: 7 }, 'token'],
    [{ token: 'secret', port: 'secret' }, 'port'],
  ] as const) {
    const error = await caught(() => host.start({ options: { b: options } }))
    expect(error).toMatchObject({ code: 'INVALID_OPTIONS', plugin: 'b' })
    expect(error.message).toContain(`options.${key}`)
    expect(error.message).not.toContain('secret')
  }
  expect(log()).toBe('')

  await host.start({ options: { b: { token: 'x' } } })
  expect(log()).toBe('+a {"token":"x","port":80}')
  expect(await caught(() => host.reload('b', { options: { port: 0.5 } }))).toMatchObject({ code: 'INVALID_OPTIONS' })
  expect([log(), host.context('b').signal.aborted]).toEqual(['', false])
  await host.reload('b', { options: { port: 81 } })
  expect(log()).toBe('{"token":"x","port":81}')
})

test('a schema that is code waits for the first use of a plugin that start would not load', async () => {
  const body = (schema: string) => `${HELLO}, options: { schema: ${schema} }`
  const { host, commands, plugins, log } = await open(
    {},
    {
      ...plugin('a', body('z.object({ port: z.int().default(80) })'), { above: `${WITH_ZOD.above}\nlog('a')` }),
      ...plugin('b', body(ZOD), WITH_ZOD),
    },
  )
  await host.start()
  const listener = vi.fn()
  host.subscribe(listener)
  expect(log()).toBe('')
  expect(() => host.context('a')).toThrow('not running')
  await commands.load('a/commands/hello')
  expect([plugins.get('a').options, listener.mock.calls.length]).toEqual([{ port: 80 }, 1])
  expect(await caught(() => commands.load('b/commands/hello'))).toMatchObject({ code: 'INVALID_OPTIONS' })
})

test("a disabled plugin's options are checked only when it is enabled", async () => {
  const { host, plugins } = await open({}, plugin('a', `options: { schema: ${JSON_SCHEMA} }, ${SHOWS}`))
  expect(plugins.get('a').optionsSchema.required).toEqual(['token'])
  await host.start({ disable: { plugins: ['a'] } })
  expect(await caught(() => host.reload('a', { enabled: true }))).toMatchObject({ code: 'INVALID_OPTIONS' })
  await host.reload('a', { enabled: true, options: { token: 'x' } })
  expect(plugins.get('a').options).toEqual({ token: 'x', port: 80 })
})

import { inspect } from 'node:util'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { code, data, fn } from '../../src/index.ts'
import { builtin, caught, HELLO, open, plugin, PluginError } from './open.ts'

describe.each([{ dev: false }, { dev: true }])('%o', (mode) => {
  test('a table lists its entries in order, deeply frozen, and loads nothing', async () => {
    const { commands, log, ...registry } = await open(
      {},
      {
        ...plugin('b', `commands: { z: { keys: [{ key: 'a' }] }, y: {} }`, { above: `log('b')` }),
        ...plugin('a'),
      },
      mode,
    )
    expect([...commands].map(({ id }) => id)).toEqual(['a/commands/hello', 'b/commands/z', 'b/commands/y'])
    expect([commands.size, commands.has('b/commands/y'), commands.has('constructor')]).toEqual([3, true, false])
    expect(commands.list()).toBe(commands.list())
    const entry = commands.get('b/commands/z')
    expect(entry).toStrictEqual({
      id: 'b/commands/z',
      name: 'z',
      kind: 'commands',
      plugin: 'b',
      data: { keys: [{ key: 'a' }] },
      eager: {},
      capabilities: {},
      load: expect.any(Function),
    })
    const parts = [commands.list(), entry, entry.data, entry.data.keys, entry.data.keys[0], entry.eager]
    expect(parts.every(Object.isFrozen)).toBe(true)
    const { plugins, host, hooks, configs } = registry
    expect(registry.default).toEqual({ commands, plugins, host, hooks, configs })
    expect(log()).toBe('')
  })

  test('an unknown id is refused with the nearest one', async () => {
    const { commands } = await open({}, plugin('acme', 'commands: { command: {}, help: {}, hello: {} }'), mode)
    for (const id of ['acme/commands/helo', 'acme/commands/helllo', 'acme/command/hello', 'hello']) {
      const error = await caught(() => commands.get(id))
      expect(error).toBeInstanceOf(PluginError)
      expect(error).toMatchObject({ name: 'PluginError', code: 'UNKNOWN_EXTENSION', extension: id, exitCode: 4 })
      expect(error.message).toContain('Did you mean "acme/commands/hello"?')
    }
    await expect(commands.load(undefined)).rejects.toMatchObject({ code: 'UNKNOWN_EXTENSION' })
    await expect(commands.invoke('x', 'run', [])).rejects.toMatchObject({ code: 'UNKNOWN_EXTENSION' })
  })

  test("load gives the author's object untouched, from a factory that is called once", async () => {
    const kinds = { tools: { shape: { retries: data({ default: 3 }), run: fn() } }, commands: {} }
    const source = `import { log } from '../log.js'
      export default () => {
        log('made')
        return { meta: { name: 'a', namespace: 'a', apiVersion: 1 }, tools: { t: { run() {} } }, ${HELLO} }
      }`
    const { tools, commands, log } = await open({ kinds }, { 'src/plugins/a.js': source }, mode)
    const [tool, again] = await Promise.all([
      tools.load('a/tools/t'),
      tools.get('a/tools/t').load(),
      commands.load('a/commands/hello'),
    ])
    expect(again).toBe(tool)
    expect([Object.keys(tool), Object.isFrozen(tool), log()]).toEqual([['run'], false, 'made'])
    expect(tools.get('a/tools/t').data).toEqual({ retries: 3 })
  })

  test('an extension may be a function, or data', async () => {
    const kinds = { metrics: { shape: fn() }, limits: { shape: data() } }
    const body = `metrics: { twice: (n) => n * 2 }, limits: { zero: 0, none: null, list: [1] }`
    const { metrics, limits } = await open({ kinds }, plugin('a', body), mode)
    expect(metrics.get('a/metrics/twice').data).toEqual({})
    expect(await metrics.invoke('a/metrics/twice', undefined, [21])).toBe(42)
    expect(limits.list().map((entry) => entry.data)).toEqual([0, null, [1]])
    expect(await Promise.all(limits.list().map((entry) => entry.load()))).toEqual([0, null, [1]])
  })

  test('text stays text, and no name is special', async () => {
    const text = '\'"`${x}\\ \n\r\u2028</script><!-- \ud800 é😀'
    const body = `commands: { constructor: {
      text: ${JSON.stringify(text)}, nested: { ['__proto__']: { a: 1 }, toString: 1 },
    } }`
    const {
      commands,
      code: modules,
      project,
    } = await open({ kinds: { commands: { flat: true } } }, plugin('a', body), mode)
    expect(commands.get('constructor').data.text).toBe(text)
    expect(JSON.stringify(commands.get('constructor').data.nested)).toBe('{"__proto__":{"a":1},"toString":1}')
    expect((await commands.load('constructor')).text).toBe(text)
    for (const unsafe of ['</script', '<!--', project.root]) expect(Object.values(modules).join()).not.toContain(unsafe)
  })

  test('an overridden entry is a full one', async () => {
    const kinds = { commands: { collisions: 'override', capabilities: { fast: 'advisory' } } }
    const { commands } = await open(
      { kinds, builtins: ['./src/base.js'] },
      {
        ...builtin(`commands: { save: { run: () => 'old' }, quit: {} }`),
        ...plugin('a', `commands: { mine: { overrides: 'save', capabilities: { fast: true }, run: () => 'new' } }`),
      },
      mode,
    )
    const [entry] = commands
    expect(commands.size).toBe(2)
    expect(entry).toMatchObject({ id: 'save', name: 'mine', plugin: 'a', capabilities: { fast: true } })
    expect(entry.overridden).toMatchObject({ id: 'save', name: 'save', plugin: 'base' })
    expect([(await entry.load()).run(), (await entry.overridden.load()).run()]).toEqual(['new', 'old'])
  })

  test('a module that is missing is LOAD_FAILED, and is tried again', async () => {
    const { commands, project } = await open({}, plugin('a'), mode)
    project.write({ 'src/plugins/a.js': null })
    expect(await caught(() => commands.load('a/commands/hello'))).toMatchObject({
      code: 'LOAD_FAILED',
      plugin: 'a',
      extension: 'a/commands/hello',
      cause: { code: 'ERR_MODULE_NOT_FOUND' },
    })
    project.write(plugin('a'))
    expect((await commands.load('a/commands/hello')).run()).toBe('hi')
  })

  test('plugins describes each one, with its files only on the server', async () => {
    const tree = {
      ...builtin(''),
      ...plugin('a', `options: { defaults: { size: 1 } }`, { meta: `version: '1.2.3', description: 'First'` }),
    }
    const { plugins } = await open({ builtins: ['./src/base.js'] }, tree, mode)
    expect(plugins.list()).toEqual([
      { name: 'base', source: 'builtin', options: {}, files: ['src/base.js'] },
      {
        name: 'a',
        namespace: 'a',
        version: '1.2.3',
        description: 'First',
        apiVersion: 1,
        source: 'local',
        options: { size: 1 },
        files: expect.arrayContaining(['src/plugins/a.js', 'src/log.js']),
      },
    ])
    expect([plugins.has('a'), plugins.has('toString'), Object.isFrozen(plugins.get('a').options)]).toEqual([
      true,
      false,
      true,
    ])
    expect(() => plugins.get('bas')).toThrow('Did you mean "base"?')
    const client = await open({}, plugin('a'), { ...mode, side: 'client' })
    expect(client.plugins.get('a')).not.toHaveProperty('files')
  })

  test('an eager field is there before start, and is left unfrozen', async () => {
    const kinds = { panels: { shape: { icon: code({ eager: true }), render: fn() } } }
    const source = `module.exports = {
      meta: { name: 'a', namespace: 'a', apiVersion: 1 }, setup() {}, panels: { p: { icon: { size: 1 }, render() {} } },
    }`
    const { panels, host } = await open({ kinds }, { 'src/plugins/a.cjs': source }, mode)
    const { eager } = panels.get('a/panels/p')
    expect([eager, Object.isFrozen(eager), Object.isFrozen(eager.icon)]).toEqual([{ icon: { size: 1 } }, true, false])
    await host.start()
    expect((await panels.load('a/panels/p')).icon).toBe(eager.icon)
  })
})

test('bulky data is parsed late, and is the same as any other', async () => {
  const large = { properties: { text: { description: 'x'.repeat(20_000) } } }
  const written = [
    { first: [1], schema: large, other: large, last: 1 },
    { schema: [large], other: large },
    { schema: 0 },
    {},
  ]
  const { commands, code: modules } = await open(
    {},
    plugin('a', `commands: ${JSON.stringify(Object.fromEntries(written.entries()))}`),
  )
  const all = commands.list().map((entry) => entry.data)
  expect(modules.commands).toContain('withBulk')
  expect([all[0], all[0].first, all[0].schema.properties.text, all[2]].every(Object.isFrozen)).toBe(true)
  expect(all[0].schema).toBe(all[0].schema)
  expect([JSON.stringify(all), inspect(all), structuredClone(all)]).toEqual([
    JSON.stringify(written),
    inspect(written),
    written,
  ])
})

test('invoke keeps this, and turns each way to fail into a PluginError', async () => {
  const body = `commands: { c: {
    base: 40,
    add(x, y) { return this.base + x + y },
    fail() { throw new Error('oops') },
    reject: () => Promise.reject(Object.create(null)),
    hang: () => new Promise(() => {}),
  } }`
  const { commands } = await open({}, plugin('a', body))
  const invoke = (...call) => commands.invoke('a/commands/c', ...call)
  const failure = (more) => ({ code: 'PLUGIN_FAILED', plugin: 'a', extension: 'a/commands/c', ...more })

  expect(await invoke('add', [1, 1], { timeout: Infinity, returns: z.number().transform(String) })).toBe('42')
  expect(await caught(() => invoke('fail', []))).toMatchObject(
    failure({ message: '"a/commands/c" failed in fail: oops', cause: { message: 'oops' } }),
  )
  expect(await caught(() => invoke('reject', []))).toBeInstanceOf(PluginError)
  for (const field of ['base', 'toString']) expect(await caught(() => invoke(field, []))).toMatchObject(failure({}))
  expect(await caught(() => invoke('hang', [], { timeout: 1 }))).toMatchObject(failure({ code: 'PLUGIN_TIMEOUT' }))
  expect(await caught(() => invoke('add', [1, 1], { returns: z.string() }))).toMatchObject(
    failure({ cause: { issues: [{ code: 'invalid_type' }] } }),
  )
})

test('a plugin that inherits a then is not taken for a promise', async () => {
  const source = `class Plugin { meta = { name: 'a', namespace: 'a', apiVersion: 1 }; commands = { c: { n: 1 } }; setup() {} }
    export default () => new Plugin()`
  const { commands, host, project } = await open({}, { 'src/plugins/a.js': source })
  project.write({ 'src/plugins/a.js': `${source}\nPlugin.prototype.then = () => {}` })
  await host.start()
  expect(await commands.load('a/commands/c')).toEqual({ n: 1 })
})

describe('DATA_MISMATCH', () => {
  const kinds = {
    commands: {},
    tools: { shape: { size: data({ default: 1 }), note: data({ optional: true }) } },
    limits: { shape: data() },
  }
  const written = `commands: { c: { keys: ['a'] }, same: { n: 1 } }, tools: { t: {} }, limits: { l: [1] }`

  test.each([
    ['commands', 'c', written.replace("['a']", "['a', 'b']"), '"keys"'],
    ['tools', 't', written.replace('t: {}', 't: { note: 1 }'), '"note"'],
    ['limits', 'l', written.replace('[1]', '[2]'), 'value'],
  ])('is thrown in dev where %s differ from the table', async (kind, name, changed, part) => {
    const registry = await open({ kinds }, plugin('a', written), { dev: true })
    registry.project.write(plugin('a', changed))
    const error = await caught(() => registry[kind].load(`a/${kind}/${name}`))
    expect(error).toMatchObject({ code: 'DATA_MISMATCH', plugin: 'a', extension: `a/${kind}/${name}` })
    expect(error.message).toContain(part)
    expect(await registry.commands.load('a/commands/same')).toEqual({ n: 1 })
  })

  test('is not thrown for a default, or for what a plugin changes after it has loaded', async () => {
    const body = `${written}, setup() { this.commands.c.keys.push('late') }`
    const { commands, tools, host } = await open({ kinds }, plugin('a', body), { dev: true })
    await host.start()
    expect([await commands.load('a/commands/c'), await tools.load('a/tools/t')]).toEqual([{ keys: ['a', 'late'] }, {}])
  })
})

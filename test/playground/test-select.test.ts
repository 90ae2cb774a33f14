import { expect, test } from 'vitest'
import { run } from '../support/project.ts'
import { copyHost, linesOf, type Host } from './copy.ts'

const [CART, GREETING, MONEY] = ['cart', 'greeting', 'money'].map((name) => `sample/test/${name}.test.js`)
const EVERY_TEST = [CART, GREETING, MONEY]

const provider = (edges: string, capabilities = '{ deterministic: true, deletedFiles: true }') => ({
  'src/plugins/extra.js': `export default {
    meta: { name: 'extra', namespace: 'extra', apiVersion: 1 },
    edgeProviders: { more: { description: 'More', capabilities: ${capabilities}, edges: ${edges} } },
  }`,
})

async function selected(host: Host, ...args: string[]) {
  const { status, stdout, stderr } = await host.main(...args)
  expect(status, stderr).toBe(0)
  return linesOf(stdout)
}

test('it selects the tests that reach a changed file', async () => {
  const host = copyHost('test-select')
  expect(await selected(host, './sample/lib/money.js')).toEqual([CART, MONEY])
  expect(await selected(host, 'sample/test/data/order.json', GREETING)).toEqual([CART, GREETING])
  expect(await selected(host, 'README.md')).toEqual([])
})

test('the command that it prints runs those tests', async () => {
  const host = copyHost('test-select')
  const [command] = await selected(host, '--command', 'sample/lib/money.js', 'sample/locales/fr.txt')
  const { status, stdout } = await run(host.root, 'sh', ['-c', command!])
  expect(status).toBe(0)
  expect(stdout).toMatch(/pass 3$/m)
})

test('each edge carries the plugin that gave it', async () => {
  const host = copyHost('test-select')
  host.write(provider("() => [{ from: 'sample/lib/cart.js', to: 'prices/*.csv' }]"))
  expect(await selected(host, '--why', 'prices/2020.csv')).toEqual([
    CART,
    '  needs sample/lib/cart.js (imports)',
    '  needs prices/2020.csv (extra)',
  ])
})

test.each([
  ['throws', "() => { throw new Error('no index') }", 'no index'],
  ['returns nothing', '() => {}', 'expected array'],
  ['returns a malformed edge', "async () => [{ from: 'a.js', to: 7 }]", '0.to'],
])('a provider that %s ends the run with exit 4', async (_, edges, detail) => {
  const host = copyHost('test-select')
  host.write(provider(edges))
  const { status, stdout, stderr } = await host.main('sample/lib/money.js')
  expect({ status, stdout }).toEqual({ status: 4, stdout: '' })
  expect(stderr).toContain('extra/edgeProviders/more')
  expect(stderr).toContain(detail)
})

test.each(['src/plugins/imports.ts', 'src/plugins/_scripts.ts', 'src/builtins/runners.ts', 'src/plugins/deleted.ts'])(
  'a change to %s selects every test',
  async (file) => expect(await selected(copyHost('test-select'), file)).toEqual(EVERY_TEST),
)

test('a deleted file selects every test only if some provider cannot see deleted files', async () => {
  const host = copyHost('test-select')
  host.write({ 'sample/lib/cart.js': null })
  expect(await selected(host, 'sample/lib/cart.js')).toEqual([CART])
  host.write(provider('() => []', '{ deterministic: true }'))
  expect(await selected(host, 'sample/lib/cart.js')).toEqual(EVERY_TEST)
})

test('a provider that is not deterministic is left out, with a warning', async () => {
  const host = copyHost('test-select')
  host.write(provider("() => [{ from: 'sample/lib/greeting.js', to: '**' }]", '{ deletedFiles: true }'))
  const { stdout, stderr } = await host.main('sample/lib/cart.js')
  expect(linesOf(stdout)).toEqual([CART])
  expect(stderr).toContain('missing-capability')
})

test('a plugin may not add a runner', async () => {
  const host = copyHost('test-select')
  host.write({
    'src/plugins/extra.js': `export default {
      meta: { name: 'extra', namespace: 'extra', apiVersion: 1 },
      runners: { mine: { tests: '**', command: ['true'] } },
    }`,
  })
  expect(await host.main('README.md')).toMatchObject({ status: 1, stderr: expect.stringContaining('builtin-only') })
})

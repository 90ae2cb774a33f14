import { describe, expect, test } from 'vitest'
import { builtFiles, bundleAndRun } from '../support/bundlers.ts'
import { configFile, createProject, pluginFile, pluginSource, type Tree } from '../support/project.ts'

const SIDES = configFile(`acknowledge: false, kinds: { panels: {}, actions: { only: 'server' } }`)
const BOTH = `panels: { cart: { run: () => 'cart' } }, actions: { pay: { run: () => 'SECRET' } }`
const commonJs = (source: string) => source.replace('export default', 'module.exports =')
const imported = (above: string, pay = 'pay', cart = 'cart') =>
  pluginFile('shop', `panels: { cart: ${cart} }, actions: { pay: ${pay} }`, { above })
const PAY = `export const pay = { run: () => 'SECRET' }`
const CART = `export const cart = { run: () => 'cart' }`

describe('the client side is refused, at the place that is in the way', () => {
  test.each<[string, Tree, string, string]>([
    [
      'CommonJS',
      { 'src/plugins/shop.cjs': commonJs(pluginSource('shop', BOTH)) },
      'CommonJS',
      'src/plugins/shop.cjs:1',
    ],
    [
      'an installed package',
      {
        'package.json': '{ "type": "module", "dependencies": { "shop": "*" } }',
        'node_modules/shop/package.json':
          '{ "name": "shop", "version": "1.0.0", "type": "module", "main": "index.js", "pluginEntries": { "demo": "." } }',
        'node_modules/shop/index.js': pluginSource('shop', BOTH),
      },
      'installed package',
      'node_modules/shop/index.js:1',
    ],
    [
      'a re-export',
      { 'src/plugins/shop.js': `export { default } from '../shop.js'`, 'src/shop.js': pluginSource('shop', BOTH) },
      'only passes on',
      'src/plugins/shop.js:1',
    ],
    [
      'an effect of unclear side',
      pluginFile('shop', BOTH, { above: `\nconsole.log('up')` }),
      'unclear',
      'src/plugins/shop.js:2',
    ],
    [
      'an extension in a module that the client imports',
      { ...imported(`import { cart, pay } from '../parts.js'`), 'src/parts.js': `${PAY}\n${CART}` },
      '"actions.pay" belongs to the other side, but is written in src/parts.js',
      'src/plugins/shop.js:1',
    ],
    [
      'an extension in a module that the client imports late, through another',
      {
        ...imported(`import { cart } from '../cart.js'\nimport { pay } from '../pay.js'`),
        'src/cart.js': `\nexport const cart = { run: () => import('./pay.js') }`,
        'src/pay.js': PAY,
      },
      'is written in src/pay.js',
      'src/cart.js:2',
    ],
    [
      "an extension's function in a module that the client imports",
      {
        ...imported(`import { cart, charge } from '../parts.js'`, '{ run: charge }'),
        'src/parts.js': `export function charge() {}\n${CART}`,
      },
      'is written in src/parts.js',
      'src/plugins/shop.js:1',
    ],
    [
      "an extension's class in a module that the client imports",
      {
        ...configFile(`kinds: { panels: {}, actions: { only: 'server', shape: { run: fn() } } }`),
        ...imported(`import { cart, Pay } from '../parts.js'`, 'new Pay()'),
        'src/parts.js': `export class Pay { run() {} }\n${CART}`,
      },
      'is written in src/parts.js',
      'src/plugins/shop.js:1',
    ],
    [
      'an extension inside a constant that the client needs',
      imported(`const all = {\n  cart: {},\n  pay: { run: () => 'SECRET' } }`, 'all.pay', 'all.cart'),
      'inside code that this side needs',
      'src/plugins/shop.js:3',
    ],
    [
      'an extension that a panel reads',
      imported(`const pay = { title: 'Pay', run: () => 'SECRET' }`, 'pay', '{ run: () => pay.title }'),
      'inside code that this side needs',
      'src/plugins/shop.js:1',
    ],
    [
      'an import cycle',
      {
        ...imported(`import { cart } from '../cart.js'\nexport const size = 1`, '{}'),
        'src/cart.js': `import { size } from './plugins/shop.js'\nexport const cart = { run: () => size }`,
      },
      'imports it back',
      'src/cart.js:1',
    ],
  ])('%s', async (_, files, says, place) => {
    const { diagnostics } = await createProject({ ...SIDES, ...files }).json('check')
    expect(diagnostics).toMatchObject([{ code: 'cannot-split', message: expect.stringContaining(says) }])
    expect(`${diagnostics[0].file}:${diagnostics[0].line}`).toBe(place)
  })
})

test('sides may share helpers, and a module that has nothing for a side needs no cut', async () => {
  const named = (name: string, body: string, above: string) => pluginFile(name, body, { above })
  const project = createProject({
    ...SIDES,
    'src/host.js': `export const definePlugin = (plugin) => plugin
      export const defineAction = (action) => ({ method: 'post', check() {}, ...action })
      export const definePanel = (panel) => ({ place: 'left', ...panel })
      export const noop = () => 'noop'`,
    'src/pay.js': PAY,
    'src/cart.js': CART,
    ...named(
      'apart',
      'panels: { cart }, actions: { pay }',
      `import { cart } from '../cart.js'\nimport { pay } from '../pay.js'`,
    ),
    ...named(
      'helped',
      `panels: { a: definePanel({ run: () => noop() }) }, actions: { a: defineAction({ run: () => 'SECRET' }), b: { run: noop } }`,
      `import { defineAction, definePanel, noop } from '../host.js'`,
    ),
    ...named(
      'keyed',
      `[PANELS]: { ['k' + 1]: { run: () => 'keyed' } }, ...server()`,
      `const PANELS = 'panels'
      function server() { const actions = {}; for (const name of ['a', 'b']) actions[name] = { run: () => 'SECRET' }; return { actions } }`,
    ),
    'src/plugins/made.js': `import { definePlugin } from '../host.js'
      export default function made() {
        const key = 'SECRET'
        return definePlugin({ meta: { name: 'made', namespace: 'made', apiVersion: 1 },
          panels: { a: { run: () => 'made' } }, actions: { a: { run: () => key } } })
      }`,
    'src/plugins/old.cjs': commonJs(pluginSource('old', `actions: { pay: { run: () => 'SECRET' } }`)),
    ...named('server', `actions: { pay: { run: () => 'SECRET' } }`, `console.log('SECRET')`),
    'src/main.js': `import { host, panels } from 'virtual:plugins'
      await host.start()
      for (const panel of panels) console.log((await panel.load()).run())`,
  })
  expect(await bundleAndRun(project, 'vite', { side: 'client' })).toEqual(['cart', 'noop', 'keyed', 'made'])
  expect(JSON.stringify(builtFiles(project))).not.toContain('SECRET')
})

test('explain says how a plugin was cut, or why it was not', async () => {
  const body = (run: string) => `commands: { a: { run: ${run} }, b: { run: ${run} } }, panels: { c: {} }`
  const project = createProject({
    ...configFile(`split: 'kind', kinds: { commands: {}, panels: {} }`),
    ...pluginFile('cut', body('() => 1')),
    ...pluginFile('dynamic', body(`() => eval('1')`)),
    ...pluginFile('small', 'commands: { a: {}, b: {} }'),
  })
  const explain = async (name: string) => (await project.cli('explain', name)).stdout
  expect(await explain('cut')).toContain('commands: commands/a, commands/b')
  expect(await explain('dynamic')).toMatch(/it calls `eval`.* at src\/plugins\/dynamic\.js:3/)
  expect(await explain('small')).toContain('all its parts are loaded together')
})

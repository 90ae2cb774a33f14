import { describe, expect, test } from 'vitest'
import type { Obstacle } from '../../src/slicer/obstacle.ts'
import { eachApart, slice, sliced } from './trials.ts'

const wish = { groups: eachApart(['panels/cart']), omitted: [['actions'], ['setup']] }
const withoutSetup = { ...wish, omitted: [['actions']] }
const shop = (above: string, { panel = '0', action = '0', below = '' } = {}) => `${above}
export default {
  meta: { name: 'shop' },
  // SECRET above the kind
  actions: { /* SECRET inside it */ pay: { table: 'SECRET', run: () => ${action} } }, // SECRET beside it
  setup() { return 'SECRET' },
  panels: { cart: { run: () => ['CART', ${panel}] } },
}
${below}`

describe('no slice, facade or source map holds', () => {
  test.each([
    [
      'a constant and its comment',
      shop(`/** SECRET */\nconst key = 'SECRET', size = 1 // SECRET`, { action: 'key', panel: 'size' }),
    ],
    [
      'an import',
      shop(`import { key } from './SECRET.js'\nimport { SECRET, size } from './sizes.js'`, {
        action: 'key + SECRET',
        panel: 'size',
      }),
    ],
    [
      'a named export',
      shop(`export const key = 'SECRET'\nexport const leak = () => key + 'SECRET'`, { action: 'key' }),
    ],
    [
      'a re-export',
      shop(`import { a, b } from './SECRET.js'\nexport { b }\nexport * from './SECRET.js'`, { action: 'a' }),
    ],
    [
      'an effect',
      shop(`import { open } from 'SECRET'\nconst db = await open()\ndb.migrate('SECRET')`, { action: 'db' }),
    ],
    [
      'a chain of effects',
      shop(`const db = []\nconst job = start('SECRET')\njob.watch(db)\njob.run()`, { action: 'db' }),
    ],
    [
      'a writer of a shared variable',
      shop(`let n = 0\nfunction reset() { n = 'SECRET' }`, { action: 'reset()', panel: 'n' }),
    ],
    [
      'a variable with the name of a JSX factory',
      shop(`const h = hash('SECRET')`, { action: 'h.digest()', panel: '<b />' }),
    ],
    ['code that nothing uses', shop(`const old = 'SECRET'\nconst mode = process.env.SECRET`)],
    [
      'a type',
      shop(`import { Row } from './SECRET.ts'\ninterface Secrets { key: 'SECRET' }`, {
        action: '0 as Row',
        panel: '<b />',
      }),
    ],
    [
      'a value that was overwritten',
      shop(`const base = { actions: { old: 'SECRET' } }`).replace('meta:', '...base, meta:'),
    ],
  ])('%s', (_, source) => {
    const { slices, facade, original } = sliced({ 'plugin.tsx': source }, wish)
    expect(slices.map(({ code }) => code).join()).toContain('CART')
    expect(JSON.stringify([slices, facade, original])).not.toContain('SECRET')
  })
})

test("effects on this side's bindings stay, and so do exports that the other side has no part in", () => {
  const source = shop(
    `const theme = {}, both = new Map()\ntheme.color = 'RED'\nboth.set('BLUE')\nexport const size = process.env.SIZE ?? 'LARGE'`,
    {
      panel: 'theme, both',
      action: 'both',
    },
  )
  const { slices, facade, original } = sliced({ 'plugin.js': source }, wish)
  expect(slices[0]!.code).toMatch(/RED[^]*BLUE/)
  expect(facade.code).toContain('LARGE')
  expect(JSON.stringify([slices, original])).not.toContain('LARGE')
})

test.each([
  `export default () => ({ actions: { pay: 'SECRET' }, panels: { cart: 'CART' } })`,
  `export default function shop() {\n const key = 'SECRET'\n return { actions: { pay: key }, panels: { cart } }\n}\nconst cart = 'CART'`,
  `const make = (): Plugin => { const cart = 'CART'; return { actions: { pay: 'SECRET' }, panels: { cart } } }\nexport default make`,
])('a function that gives the plugin is cut too: %s', async (source) => {
  const { slices, facade, original } = sliced({ 'plugin.ts': source }, { ...withoutSetup, isFactory: true })
  expect(JSON.stringify([slices, facade, original])).not.toContain('SECRET')
  const loaded = await import(`data:text/javascript,${encodeURIComponent(slices[0]!.code)}`)
  expect(loaded.default).toEqual({ panels: { cart: 'CART' } })
})

describe('is refused', () => {
  test.each([
    ['bare-import', `import './setup.js'`, shop(`import './setup.js'`)],
    ['bare-import', `import unused from 'db'`, shop(`import unused from 'db'`)],
    ['unclear-effect', `console.log('up')`, shop(`console.log('up')`)],
    ['unclear-effect', 'timer = setInterval(tick)', shop('const timer = setInterval(tick)')],
    ['unclear-effect', 'open()', shop(`import { open, query } from 'db'\nopen()`, { action: 'query()' })],
    [
      'mixed-effect',
      'seen.add(key)',
      shop(`const seen = new Set(), key = 'k'\nseen.add(key)`, { action: 'key', panel: 'seen' }),
    ],
    [
      'mixed-effect',
      'fill(seen)',
      shop(`import { fill, query } from 'db'\nconst seen = []\nfill(seen)`, { action: 'query', panel: 'seen' }),
    ],
    [
      'mixed-pattern',
      `[label, key] = ['Pay', 'k']`,
      shop(`const [label, key] = ['Pay', 'k']`, { action: 'key', panel: 'label' }),
    ],
    ['mixed-member', '...both', `import both from './both.js'\nexport default { ...both }`],
  ])('%s at %s', (type, place, text) => {
    const { type: found, at } = slice({ 'plugin.js': text }, wish) as Obstacle
    expect([found, text.slice(at?.start, at?.end)]).toEqual([type, place])
  })
})

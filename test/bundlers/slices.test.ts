import { describe, expect, test } from 'vitest'
import { builtFiles, bundleAndRun, BUNDLERS } from '../support/bundlers.ts'
import { configFile, createProject, pluginSource } from '../support/project.ts'
import { mainFile, RUN_COMMANDS } from './projects.ts'

const BASKET = `/** @jsx element */
const element = (tag: string) => \`<\${tag}>\`
const basket: string[] = []
console.log('basket runs')
export const size = () => basket.length
export default {
  meta: { name: 'basket', namespace: 'basket', apiVersion: 1 },
  commands: {
    add: { run: (item: string) => basket.push('ADD_BODY' + item) },
    show: { run: () => <b /> + ' SHOW_BODY ' + size() },
    fail: {
      run() {
        throw new Error('FAIL_BODY')
      },
    },
  },
}
`

describe.each(BUNDLERS)('%s', (bundler) => {
  test('compiles slices as their file, maps them to it, and shares their state with the app', async () => {
    const project = createProject({
      'package.json': '{ "type": "module", "sideEffects": false }',
      'tsconfig.json': '{ "compilerOptions": { "jsx": "react", "jsxFactory": "element" } }',
      ...configFile(`kinds: { commands: {} }, split: 'extension'`),
      'src/plugins/the basket.tsx': BASKET,
      'src/size.js': `export { size } from './plugins/the basket.tsx'`,
      ...mainFile(
        `import { commands } from 'virtual:plugins'`,
        `const run = async (name) => (await commands.load('basket/commands/' + name)).run('pear')
        await run('fail').catch((error) => console.log(/basket\\.tsx\\S*?:(\\d+):/.exec(error.stack)?.[1] ?? error.stack))
        await run('add')
        console.log(await run('show'), (await import('./size.js')).size())`,
      ),
    })
    expect(await bundleAndRun(project, bundler)).toEqual(['basket runs', '13', '<b> SHOW_BODY 1 1'])
    const scripts = Object.entries(builtFiles(project)).filter(([name]) => name.endsWith('.js'))
    expect(scripts.filter(([, code]) => code.includes('ADD_BODY') && code.includes('FAIL_BODY'))).toEqual([])
  })

  test("keeps a server's text out of a client's files and maps, even where the app imports the plugin", async () => {
    const project = createProject({
      ...configFile(`kinds: { panels: {}, actions: { only: 'server' } }, disable: { plugins: ['off'] }`),
      'src/plugins/off.js': pluginSource('off', `actions: { a: { run: () => 'SECRET_OFF' } }`, {
        above: `export const end = '.'`,
      }),
      'src/database.ts': `export const query = (sql: string) => 'SECRET_DRIVER ' + sql`,
      'src/plugins/shop.ts': pluginSource(
        'shop',
        `panels: { cart: { run: (): string => label } },
        actions: { pay: { table: 'SECRET_DATA', run: () => query('SECRET_CODE') } }`,
        { above: `import { query } from '../database.ts'\nexport const label = 'cart'` },
      ),
      'linked/index.js': pluginSource('audit', `panels: { trail: { run: () => 'SECRET_TRAIL' } }`, {
        meta: `only: 'server'`,
      }),
      'src/plugins/audit': { link: '../../linked' },
      ...mainFile(
        `import { actions, panels } from 'virtual:plugins'
        import { end } from './plugins/off.js'
        import { label } from './plugins/shop.ts'`,
        `for (const { load } of [...panels, ...actions]) console.log(label, (await load()).run())
        globalThis.end = end
        globalThis.audit = await import('./plugins/audit/index.js')`,
      ),
    })
    expect(await bundleAndRun(project, bundler, { side: 'client' })).toEqual(['cart cart'])
    for (const [name, text] of Object.entries(builtFiles(project))) expect(text, name).not.toContain('SECRET')
    expect(await bundleAndRun(project, bundler)).toEqual([
      'cart SECRET_TRAIL',
      'cart cart',
      'cart SECRET_DRIVER SECRET_CODE',
    ])
  })
})

test.each(['vite', 'rollup', 'rolldown'] as const)(
  "%s names a slice's chunk after its file and its part",
  async (bundler) => {
    const project = createProject({
      ...configFile(`kinds: { commands: {} }, split: 'extension'`),
      'src/plugins/shop #1.ts': pluginSource(
        'shop',
        `commands: { buy: { run: (): number => 1 }, sell: { run: () => 2 } }`,
      ),
      ...RUN_COMMANDS,
    })
    expect(await bundleAndRun(project, bundler)).toHaveLength(2)
    expect(Object.keys(builtFiles(project))).toContainEqual(
      expect.stringMatching(/\bshop__1\.commands-buy-[\w-]+\.js$/),
    )
  },
)

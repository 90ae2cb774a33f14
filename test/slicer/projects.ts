import { configFile } from '../support/project.ts'

/** Its `throw` is on line 32. */
const NOTES = `/** @jsxRuntime classic */
/** @jsx h */
import { h, type Props } from '../jsx.ts'
import { render } from '../renderer.ts'

const enum Order { Newest, Oldest }
enum Limit { Notes = 10 }
interface Note { text: string }
abstract class Store<T> { protected items: T[] = []; abstract add(item: T): number }
class Notes extends Store<Note> {
  constructor(readonly limit: number) { super() }
  add(note: Note) { return this.items.push(note) }
  get size() { return this.items.length }
}
function label(text: string): string
function label(text: string, more?: unknown): string
function label(text: string, more?: unknown) { return [text, more].join(' ') }
namespace label { export const empty = '' }

const notes = new Notes(Limit.Notes)
export const size = () => notes.size
export type { Note }
console.log('notes loaded')

export default {
  meta: { name: 'notes', namespace: 'notes', apiVersion: 1 },
  commands: {
    add: { icon: (props?: Props) => <svg>ICON_BODY</svg>, run: () => label('ADD_BODY', notes.add({ text: label.empty })) },
    show: { run: () => <ul>{label('SHOW_BODY', Order.Newest)} {render()}</ul> },
    fail: {
      run() {
        throw new Error('FAIL_BODY' + Order.Oldest)
      },
    },
  },
} satisfies Record<string, unknown>
`

export const EDITOR = {
  ...configFile(`split: 'extension',
    kinds: { commands: { shape: { icon: code({ eager: true, optional: true }), run: fn() } } }`),
  'src/plugins/notes.tsx': NOTES,
  'src/jsx.ts': `export type Props = object
    export const h = (tag: string, props: Props, ...children: string[]) => tag + ':' + children.join('')`,
  'src/renderer.ts': `console.log('renderer loaded')\nexport const render = () => 'RENDERER'`,
}

export const SHOP = {
  ...configFile(`kinds: { panels: {}, actions: { only: 'server' } }, options: { shop: { account: 'SECRET_OPTION' } },
    hooks: { paid: event({ only: 'server' }), opened: event() }`),
  'src/database.ts': `export const open = () => ({ query: () => 'SECRET_QUERY', migrate() {} })`,
  'src/plugins/shop.ts': `import { open } from '../database.ts'

// SECRET_COMMENT
export const key: string = 'SECRET_KEY', currency = 'EUR'
const database = open()
database.migrate()

export default {
  meta: { name: 'shop', namespace: 'shop', apiVersion: 1 },
  options: { defaults: { account: 'SECRET_DEFAULT' } },
  setup: ({ options }) => console.log('SECRET_SETUP', options.account),
  panels: { cart: { title: 'Cart', render: () => 'CART in ' + currency } },
  actions: { SECRET_NAME: { table: 'SECRET_DATA', run: () => database.query() + ' ' + key } },
  hooks: {
    SECRET_HOOK: { on: 'paid', run() { console.log('SECRET_HOOK') } },
    greet: { on: 'opened', run() {} },
  },
}
`,
  'src/main.js': `import { actions, hooks, host, panels } from 'virtual:plugins'
    import { currency } from './plugins/shop.ts'
    await host.start()
    await hooks.call('opened', {})
    console.log((await panels.load('shop/panels/cart')).render())
    console.log(currency, actions.size)
    for (const action of actions) console.log((await action.load()).run())`,
}

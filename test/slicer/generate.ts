import type { Trial } from './trials.ts'

const LIBRARIES = ['one', 'two', 'three']

const librarySource = (name: string) => `imports.push('${name}')
export let count = 0
export const bump = () => ++count
export const box = { v: 1 }
export const fill = () => ++box.v
export const FIXED = { v: 7 }
export const open = { v: 2 }
export const peek = () => open.v`

const meddlerSource = (name: string) => `import { open } from './${name}.js'
export const meddle = () => ++open.v`

const HELPERS = `export const log = (text) => (effects.push(text), effects.length)
export const same = (value) => value
export const withDefaults = (value) => ({ size: 1, ...value })
export const wrapIcon = (value) => ({ ...value, icon: () => value.icon() })
export function counter() { let n = 0; return { next: () => ++n, peek: () => n } }`

/** Writes a random module in which everything is a number that depends on what has happened so far. */
class Author {
  lines: string[] = []
  /** Expressions that can be evaluated here. `changes` also change something. */
  numbers = ['1', '2']
  changes = ['0']
  objects = ['null']
  exports: string[] = []
  private names = 0
  private state: number

  constructor(seed: number) {
    this.state = seed
  }

  below(limit: number) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0
    return Math.floor(((Math.imul(this.state ^ (this.state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32) * limit)
  }

  pick = <T>(list: readonly T[]) => list[this.below(list.length)]!
  shuffle = <T>(list: readonly T[]) =>
    list
      .map((item) => ({ item, rank: this.below(1000) }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item)
  fresh = () => `x${this.names++}`
  number = () => (this.below(4) ? this.pick(this.numbers) : `(${this.pick(this.numbers)} + ${this.pick(this.numbers)})`)
  anything = () => (this.below(3) ? this.number() : this.pick(this.changes))
  /** Evaluated with the module, so it may log. */
  initial = () => (this.below(12) ? (this.below(5) ? this.number() : this.anything()) : `log('${this.fresh()}')`)

  add(line: string, { numbers = [] as string[], changes = [] as string[], objects = [] as string[] } = {}) {
    this.lines.push(line)
    this.numbers.push(...numbers)
    // State that nothing ever changes is the kind that a slicer is tempted to move.
    this.changes.push(...changes.filter(() => this.below(3)))
    this.objects.push(...objects)
  }

  import(library: string) {
    const x = this.fresh()
    const from = `from './${library}.js'`
    this.pick([
      () => this.add(`import './${library}.js'`),
      () => this.add(`import { FIXED as ${x} } ${from}`, { numbers: [`${x}.v`], objects: [x] }),
      () => this.add(`import { count as ${x}, bump as ${x}b } ${from}`, { numbers: [x], changes: [`${x}b()`] }),
      () => this.add(`import * as ${x} ${from}`, { numbers: [`${x}.box.v`, `${x}.count`], changes: [`${x}.fill()`] }),
      () => this.add(`import { open as ${x}, peek as ${x}p } ${from}`, { numbers: [`${x}p()`], changes: [`++${x}.v`] }),
      () =>
        this.add(`import { open as ${x} } ${from}\nimport { meddle as ${x}m } from './${library}-meddler.js'`, {
          numbers: [`${x}.v`],
          changes: [`${x}m()`],
        }),
      () => this.add(`export { FIXED as ${x} } ${from}`),
    ])()
  }

  statement() {
    const x = this.fresh()
    const object = { numbers: [`${x}.v`], changes: [`++${x}.v`], objects: [x] }
    this.pick([
      () => this.add(`const ${x} = ${this.initial()}`, { numbers: [x] }),
      () =>
        this.add(`let ${x} = ${this.initial()}`, { numbers: [x], changes: [`++${x}`, `([${x}] = [${x} * 2], ${x})`] }),
      () => this.add(`const ${x} = { v: ${this.initial()} }`, object),
      () => this.add(`const ${x} = same({ v: ${this.initial()} })`, object),
      () => this.add(`const ${x} = { v: 0, ...${this.pick(this.objects)} }`, object),
      () => this.add(`const ${x} = ${this.pick(this.objects)} ?? { v: 3 }`, { objects: [x] }),
      () =>
        this.add(`const ${x} = { inner: { v: 1 }, grow() { return ++this.inner.v } }, ${x}i = ${x}.inner`, {
          numbers: [`${x}.inner.v`, `${x}i.v`],
          changes: [`${x}.grow()`, `++${x}i.v`],
        }),
      () =>
        this.add(`const ${x} = [${this.initial()}]`, {
          numbers: [`${x}.length`, `[...${x}].length`, `${x}.map((n) => n + 1)[0]`],
          changes: [`${x}.unshift(9)`],
          objects: [x],
        }),
      () =>
        this.add(`const ${x} = ((o) => ({ a: o, b: o }))({ v: 1 })`, {
          numbers: [`${x}.a.v`],
          changes: [`++${x}.b.v`],
        }),
      () => this.add(`const ${x} = new Map()`, { numbers: [`${x}.size`], changes: [`${x}.set(${x}.size, 1).size`] }),
      () => this.add(`const { ${x}, ${x}r = 5 } = { ${x}: ${this.initial()} }`, { numbers: [x, `${x}r`] }),
      () => this.add(`const { next: ${x}, peek: ${x}p } = counter()`, { numbers: [`${x}p()`], changes: [`${x}()`] }),
      () => this.add(`const ${x} = () => ${this.number()}`, { numbers: [`${x}()`], objects: [x] }),
      () => this.add(`const ${x} = (n = ${this.number()}) => ${this.pick(this.changes)} + n`, { changes: [`${x}()`] }),
      () =>
        this.add(`const ${x}e = ${x}()\nfunction ${x}() { return ${this.number()} }`, { numbers: [`${x}e`, `${x}()`] }),
      () => this.add(`const ${x}e = ${x} ?? -1\nvar ${x} = ${this.initial()}`, { numbers: [`${x}e`, x] }),
      () => this.add(`if (${this.number()}) { var ${x} = ${this.initial()} }`, { numbers: [`(${x} ?? 0)`] }),
      () =>
        this.add(
          `class ${x} { static v = ${this.initial()}; own = ${this.number()}; static grow() { return ++this.v } }`,
          {
            numbers: [`${x}.v`, `new ${x}().own`],
            changes: [`${x}.grow()`],
            objects: [x],
          },
        ),
      () => this.add(`const ${x} = { get v() { return ${this.number()} } }`, { numbers: [`${x}.v`] }),
      () => this.add(`void ${this.pick(this.changes)}`),
      () => this.add(`log('${x} ' + ${this.number()})`),
      () => this.add(`const ${x} = await ${this.initial()}`, { numbers: [x] }),
      () => {
        this.add(`export const ${x} = () => ${this.anything()}`)
        this.exports.push(`app:${x}()`)
      },
    ])()
  }

  /** Gives a property for the part, and may declare a constant for it. */
  part(name: string) {
    const x = this.fresh()
    const fields = this.shuffle([
      `value: ${this.initial()}`,
      `held: ${this.pick(this.objects)}`,
      `icon: ${this.below(4) ? `() => ${this.anything()}` : `((n) => () => n)(${this.initial()})`}`,
      `run() { return '${name.toUpperCase()} ' + ${this.anything()} + ' ' + ${this.anything()} + ' ' + this.value }`,
    ])
    const literal = `{ ${fields.join(', ')} }`
    const value = this.pick([
      literal,
      literal,
      literal,
      `same(${literal})`,
      `withDefaults(${literal})`,
      `wrapIcon(${literal})`,
    ])
    return this.pick([
      () => `${name}: ${value}`,
      () => `${name}: ${value}`,
      () => `['${name}']: ${value}`,
      () => (this.add(`const ${x} = ${value}`), `${name}: ${x}`),
      () => (this.add(`export const ${x} = { ${name}: ${value} }`), `...${x}`),
    ])()
  }
}

export const KINDS = { tools: ['ta', 'tb', 'tc'], panels: ['pa', 'pb'] }

export function generateTrial(seed: number, { hasEager = false, isOneSided = false } = {}): Trial {
  const author = new Author(seed)
  author.add(`import { counter, log, same, withDefaults, wrapIcon } from './helpers.js'`)
  for (const library of LIBRARIES) if (author.below(2)) author.import(library)
  for (let left = author.below(14); left > 0; left--) author.statement()
  const kinds = Object.entries(KINDS).map(([kind, names]) => {
    const table = `{ ${names.map((name) => author.part(name)).join(',\n    ')} }`
    if (author.below(4)) return `${kind}: ${table}`
    author.add(`const ${kind} = ${table}`)
    return kind
  })
  const plugin = `{\n  ${kinds.join(',\n  ')}\n}`
  author.add(
    author.pick([
      `export default ${plugin}`,
      `export default same(${plugin})`,
      `const plugin = ${plugin}\nexport default plugin`,
    ]),
  )
  for (let left = author.below(3); left > 0; left--) author.statement()

  const parts = Object.entries(KINDS)
    .flatMap(([kind, names]) => names.map((name) => [kind, name]))
    .filter(([kind]) => !isOneSided || kind === 'panels')
  const groups = author.below(3)
    ? parts.map((part) => ({ name: part.join('/'), parts: [part] }))
    : [...new Set(parts.map(([kind]) => kind!))].map((name) => ({
        name,
        parts: parts.filter(([kind]) => kind === name),
      }))
  const eager = hasEager ? author.shuffle(parts).slice(0, 2) : []
  const visits = author
    .shuffle([...parts, ...parts])
    .flatMap((part) => ['run()', 'value', 'held', 'icon', 'icon()'].map((key) => `${part.join('/')}.${key}`))
  const direct = [...(isOneSided ? [] : author.exports), ...parts.map((part) => `app:default.${part.join('.')}.run`)]
  return {
    sources: {
      'plugin.js': author.lines.map((line) => `${line};`).join('\n'),
      'helpers.js': HELPERS,
      ...Object.fromEntries(LIBRARIES.map((name) => [`${name}.js`, librarySource(name)])),
      ...Object.fromEntries(LIBRARIES.map((name) => [`${name}-meddler.js`, meddlerSource(name)])),
    },
    wish: { groups, eager: eager.map((part) => [...part, 'icon']), omitted: isOneSided ? [['tools']] : [] },
    steps: [
      ...eager.flatMap((part) => [`eager:${part.join('/')}.icon`, `eager:${part.join('/')}.icon()`]),
      ...visits.toSpliced(author.below(visits.length * 3), 0, ...direct),
      ...parts.map((part) => `${part.join('/')}.run`),
    ],
  }
}

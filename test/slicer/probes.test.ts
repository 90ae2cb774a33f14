import { expect, test } from 'vitest'
import { Obstacle } from '../../src/slicer/obstacle.ts'
import { eachApart, runTrials, type Sources } from './trials.ts'

interface Probe {
  above?: string
  below?: string
  a: string
  b: string
  others?: Sources
  steps?: string[]
  /** What the steps give. By default they run b, a, a and b. */
  gives: unknown[]
  effects?: string[]
}

const PROBES: Record<string, Probe> = {
  'a shared counter': { above: 'let n = 0', a: '{ run: () => ++n }', b: '{ run: () => n }', gives: [0, 1, 2, 2] },
  'a counter behind a function': {
    above: 'let n = 0\nfunction next() { return ++n }',
    a: '{ run: next }',
    b: '{ run: () => next() * 10 }',
    gives: [10, 2, 3, 40],
  },
  'a shared cache': {
    above: 'const cache = new Map()',
    a: '{ run: () => cache.set(cache.size, 1).size }',
    b: '{ run: () => cache.size }',
    gives: [0, 1, 2, 2],
  },
  'the identity of a class': {
    above: 'class Failure extends Error {}\nconst box = {}',
    a: '{ run: () => (box.error = new Failure()).constructor.name }',
    b: '{ run: () => box.error instanceof Failure }',
    gives: [false, 'Failure', 'Failure', true],
  },
  'the identity of an object and a symbol': {
    above: `const key = Symbol('key'), token = { [key]: 1 }`,
    a: '{ run: () => token }',
    b: '{ run: () => token[key] && token }',
    gives: ['#0', '#0', '#0', '#0'],
  },
  'effects in statements, in fields and after the export': {
    above: `const say = (word) => effects.push(word)\nsay('above')`,
    a: `{ n: say('a'), run() { return this.n } }`,
    b: `{ n: say('b'), run() { return this.n } }`,
    below: `say('below')`,
    gives: [3, 2, 2, 3],
    effects: ['above', 'a', 'b', 'below'],
  },
  'a value read before a later change': {
    above: 'const settings = { size: 1 }\nlet mode = 1',
    a: '{ size: settings.size, mode, ...settings, run() { return this.size + this.mode } }',
    b: '{ run: () => (settings.size += ++mode) }',
    gives: [3, 2, 2, 6],
  },
  'a value read before another module changes it': {
    above: `import { state } from './state.js'\nimport { grow } from './grow.js'`,
    others: {
      'state.js': 'export const state = { size: 1 }',
      'grow.js': `import * as all from './state.js'\nexport const grow = () => ++all.state.size`,
    },
    a: '{ size: state.size, run() { return this.size } }',
    b: '{ run: grow }',
    gives: [2, 1, 1, 3],
  },
  'a value that is changed under another name': {
    above: 'const twice = (one) => ({ left: one, right: one })\nconst pair = twice({ size: 1 })',
    a: '{ size: pair.left.size, run() { return this.size } }',
    b: '{ run: () => ++pair.right.size }',
    gives: [2, 1, 1, 3],
  },
  hoisting: {
    above: 'const early = [late(), later]\nvar later = 2',
    a: '{ run: () => String(early) }',
    b: '{ run: () => later + last }',
    below: 'function late() { return 1 }\nconst last = 3',
    gives: [5, '1,', '1,', 5],
  },
  'the temporal dead zone': {
    above: `let seen\ntry { seen = value } catch { seen = 'too soon' }\nconst value = 1`,
    a: '{ run: () => seen }',
    b: '{ run: () => value }',
    gives: [1, 'too soon', 'too soon', 1],
  },
  'a destructured declaration': {
    above: 'const make = () => { let n = 0; return [() => n, () => ++n] }\nconst [get, add] = make()',
    a: '{ run: add }',
    b: '{ run: get }',
    gives: [0, 1, 2, 2],
  },
  '`this` between methods, a getter and `super`': {
    above: 'const base = { run: () => 7 }',
    a: '{ n: 0, get next() { return ++this.n }, run() { return this.next } }',
    b: '{ __proto__: base, n: effects.push("b"), run() { return super.run() + this.n } }',
    gives: [8, 1, 2, 8],
    effects: ['b'],
  },
  'the names of functions and classes': {
    above: 'const named = () => {}',
    a: '() => {}',
    b: '{ kind: class {}, named, at: effects.push("b"), run() { return [this.kind.name, named.name, this.run.name].join() } }',
    steps: ['tools/b.run()', 'tools/a.name'],
    gives: ['kind,named,run', 'a'],
    effects: ['b'],
  },
  'named exports, live bindings and re-exports': {
    above: `export let n = 0\nconst add = () => ++n\nexport { add as 'add one', add as also }\nexport * from './more.js'`,
    others: { 'more.js': `effects.push('more')\nexport const more = 5` },
    a: '{ run: add }',
    b: '{ run: () => n }',
    steps: ['tools/a.run()', 'app:n', 'app:add one()', 'tools/b.run()', 'app:more', 'app:default.tools.a', 'tools/a'],
    gives: [1, 1, 2, 2, 5, '#0', '#0'],
    effects: ['more'],
  },
  'top-level await': {
    above: 'const table = {}\nawait new Promise((done) => setTimeout(done))\ntable.ready = true',
    a: '{ n: await 4, run() { return this.n } }',
    b: '{ run: () => table.ready }',
    gives: [true, 4, 4, true],
  },
  'the order of imports': {
    above: `import './first.js'\nimport { b } from './b.js'\nimport './last.js'\nimport unused from './idle.js'\neffects.push('body')`,
    others: {
      'first.js': `effects.push('first')`,
      'b.js': `effects.push('b')\nexport const b = 2`,
      'last.js': `effects.push('last')`,
      'idle.js': `export default effects.push('idle')`,
    },
    a: '{ run: () => 1 }',
    b: '{ run: () => b }',
    gives: [2, 1, 1, 2],
    effects: ['first', 'b', 'last', 'idle', 'body'],
  },
  'a variable named `then`, and one that looks generated': {
    above: 'const then = () => 1, $part0 = 2, $part1 = 3',
    a: '{ run: () => then() + $part1 }',
    b: '{ run: () => then() + $part0 }',
    gives: [3, 4, 4, 3],
  },
  'a directive and statements with no semicolons': {
    above: `'use strict'\n;[1].forEach((n) => effects.push('once'))\nconst n = (1, 2)\n;(() => {})()`,
    a: '{ run: () => n }',
    b: `{ run: () => new URL('x', import.meta.url).pathname.endsWith('/x') }`,
    gives: [true, 2, 2, true],
    effects: ['once'],
  },
  'an iterator that is used up': {
    above: 'function* count() { yield 1; yield 2 }\nconst numbers = count()',
    a: '{ all: [...numbers], run() { return this.all.length } }',
    b: '{ all: [...numbers], run() { return this.all.length } }',
    gives: [0, 2, 2, 0],
  },
}

test('ordinary code behaves the same once it is cut', async () => {
  const probes = Object.entries(PROBES)
  const outcomes = await runTrials(
    probes.map(([, { above = '', below = '', a, b, others, steps }]) => ({
      sources: { 'plugin.js': `${above}\nexport default { tools: { a: ${a}, b: ${b} } }\n${below}`, ...others },
      wish: { groups: eachApart(['tools/a', 'tools/b']) },
      steps: steps ?? ['b', 'a', 'a', 'b'].map((name) => `tools/${name}.run()`),
    })),
  )
  for (const [index, [name, { gives, effects = [] }]] of probes.entries()) {
    const { result, whole, cut } = outcomes[index]!
    expect.soft(result, name).not.toBeInstanceOf(Obstacle)
    for (const observed of [whole, cut]) {
      expect.soft(observed.error, name).toBeUndefined()
      expect
        .soft(
          observed.results?.map((line) => line.split(' = ')[1]),
          name,
        )
        .toEqual(gives.map(String))
      expect.soft(observed.effects, name).toEqual(effects)
    }
  }
})

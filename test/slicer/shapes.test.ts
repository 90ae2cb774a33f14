import { describe, expect, test } from 'vitest'
import type { Obstacle } from '../../src/slicer/obstacle.ts'
import { eachApart, loadedBy, slice, sliced } from './trials.ts'

const groups = eachApart(['tools/a', 'tools/b'])
const A = `{ run: () => 'BODY_A' }`
const B = `{ run: () => 'BODY_B' }`
const TOOLS = `{ tools: { a: ${A}, b: ${B} } }`
const HOST = {
  'node_modules/kit/package.json': '{ "type": "module", "main": "index.js" }',
  'node_modules/kit/index.js': 'function e(t){return t}export{e as defineAny}',
  'host.ts': `export * from './define.ts'\nexport const BASE = { size: 1 }\nexport enum Mode { Fast, Slow }`,
  'define.ts': `export function define<T>(value: T): T { return value }
    export const defineFor = <C>() => <T extends C>(value: T) => value
    export const tool = ({ size = 1, ...rest }) => ({ size, ...rest })
    export function stamp(value) { value.stamped = true; return value }
    export class Suite { seen = new Set(); constructor(options) { this.options = options } }`,
}
const IMPORTS = `import { BASE, define, defineFor, Mode, stamp, Suite, tool } from './host.ts'\n`

describe('is cut so that neither part loads the other', () => {
  test.each([
    `export default ${TOOLS} satisfies Plugin as unknown`,
    `const plugin: Plugin = ${TOOLS}\nexport default plugin`,
    `export const plugin = ${TOOLS}\nexport { plugin as default }`,
    `export default define(${TOOLS})`,
    `export default defineFor<Host>()(${TOOLS})`,
    `import { defineAny } from 'kit'\nexport default defineAny({ tools: { a: defineAny(${A}), b: ${B} } })`,
    `export default Object.freeze(${TOOLS})`,
    `const a = ${A}, b = define(${B})\nexport default { tools: { a, b } }`,
    `export const tools = { a: ${A}, b: ${B} }\nexport default { tools }`,
    `const more = { b: ${B} }\nconst parts = { tools: { a: ${A}, ...more } }\nexport default { ...parts }`,
    `export default { tools: { a: tool(${A}), b: tool(${B}) } }`,
    `import { z } from 'schemas'\nexport default { tools: { a: tool({ input: z.string(), run: () => 'BODY_A' }), b: ${B} } }`,
    `export default { tools: { a: new Suite(${A}), b: new Suite(${B}) } }`,
    `export default { tools: { a: { ...BASE, mode: Mode.Fast, ...${A} }, b: { ...BASE, ...${B} } } }`,
    `const NAMES = ['x', 'y']\nexport default { tools: { a: { all: NAMES.map((n) => n.toUpperCase()).join(), ...${A} }, b: ${B} } }`,
    `import { memo } from 'ui'\nexport default { tools: { a: /* @__PURE__ */ memo({ text: 'BODY_A' }), b: ${B} } }`,
    `import { z } from 'schemas'\nexport default { tools: { a: { input: z.string(), run: () => 'BODY_A' }, b: { input: z.string(), run: () => 'BODY_B' } } }`,
    `import { z } from 'schemas'\nconst a = define({ input: z.string(), run: () => 'BODY_A' })\nexport default { tools: { a, b: ${B} } }`,
  ])('%s', (source) => {
    const result = sliced({ 'plugin.ts': IMPORTS + source, ...HOST }, { groups })
    expect(result.entries.map((name) => loadedBy(result, name).match(/BODY_./g))).toEqual([['BODY_A'], ['BODY_B']])
  })
})

test('a part that shares nothing is one module, and takes its own imports along', () => {
  const source = `import heavy, { unused } from 'heavy'\nimport * as light from 'light'\nimport { BASE } from './host.ts'
    export default { meta: { ...BASE }, tools: { a: { run: heavy.run }, b: light.tool } }`
  const { slices } = sliced({ 'plugin.ts': source, ...HOST }, { groups })
  expect(slices.map(({ code }) => code.match(/^import .*/gm))).toEqual([
    [`import heavy from 'heavy'`],
    [`import * as light from 'light'`],
  ])
})

test("a slice repeats the core's imports to keep their order, but for those that are declared to do nothing", () => {
  const packages = Object.entries({
    none: false,
    others: ['*.css', './setup.js'],
    listed: ['index.js'],
    silent: undefined,
  })
  const files = packages.flatMap(([name, sideEffects]) => [
    [`node_modules/${name}/package.json`, JSON.stringify({ sideEffects })],
    [`node_modules/${name}/index.js`, ''],
  ])
  const uses = packages.map(([name]) => `import ${name} from '${name}'\n${name}()`)
  const { slices } = sliced(
    { 'plugin.js': `${uses.join('\n')}\nexport default ${TOOLS}`, ...Object.fromEntries(files) },
    { groups },
  )
  expect(slices.at(-1)!.code.match(/(?<=^import ')\w+/gm)).toEqual(['listed', 'silent'])
})

test('a computed key is found by where it was written', () => {
  const source = `const [A, B] = ['a', 'b']\nexport default { tools: { [A]: ${A}, [B]: ${B} } }`
  const keyAt = (path: readonly string[]) => {
    const start = source.indexOf(path.length === 1 ? 'tools' : `[${path[1]!.toUpperCase()}]`)
    return { start: start + 1, end: start + 2 }
  }
  const result = sliced({ 'plugin.js': source }, { groups, keyAt })
  expect(result.entries.map((name) => loadedBy(result, name).match(/BODY_./g))).toEqual([['BODY_A'], ['BODY_B']])
})

test('each slice repeats the directives and the JSX pragmas, and imports the factory only if it has JSX', () => {
  const source = `/* @jsx make @jsxFrag Group. Private. */\n'use client'\nimport { make } from 'ui'
    export default { tools: { a: { run: () => <b /> }, b: ${B} } }`
  const [a, b] = sliced({ 'plugin.jsx': source }, { groups }).slices.map(({ code }) => code)
  for (const code of [a, b]) expect(code).toMatch(/^\/\*\* @jsx make \*\/\n.*\n'use client';\n/)
  expect([a, b].map((code) => code!.includes(`import { make } from 'ui'`))).toEqual([true, false])
})

describe('an eager field', () => {
  const eagerCode = (above: string, icon: string) => {
    const source = `import { z } from 'schemas'\nimport { connect } from 'driver'\nimport './panel.css'\n${above}
      export default { tools: { a: { icon: ${icon}, output: z.array('OUTPUT'), run: () => 'BODY_A' }, b: ${B} } }`
    const result = sliced({ 'plugin.js': source }, { groups, eager: [['tools', 'a', 'icon']] })
    return loadedBy(result, result.eager)
  }

  test('brings nothing else along', () => {
    const code = eagerCode(`const SIZE = 16\nconst db = connect('DATABASE')\nconsole.log('LOADED')`, '() => SIZE')
    expect(code).toContain('SIZE = 16')
    expect(code).not.toMatch(/import|DATABASE|LOADED|OUTPUT|BODY/)
  })

  test.each([
    ['hands it on', '{ size: 1, ...tool }', false],
    ['replaces it', '{ ...tool, icon: tool.run }', true],
  ])('is taken out of a call only if the function is seen to hand it on: %s', (_, result, isWhole) => {
    const source = `const define = (tool) => (${result})
      export default { tools: { a: define({ icon: () => 'ICON', run: () => 'BODY_A' }), b: ${B} } }`
    const cut = sliced({ 'plugin.js': source }, { groups, eager: [['tools', 'a', 'icon']] })
    expect(loadedBy(cut, cut.eager).match(/ICON|BODY_./g)).toEqual(isWhole ? ['ICON', 'BODY_A'] : ['ICON'])
  })

  test('may be a call, and still leaves the effects that it has nothing to do with', () => {
    const code = eagerCode(`const db = connect('DATABASE')\nconsole.log('LOADED')`, `z.string('ICON')`)
    expect(code).toContain('ICON')
    expect(code).not.toMatch(/driver|DATABASE|LOADED|OUTPUT|BODY/)
  })

  test('brings the statements that prepare what it uses', () => {
    const code = eagerCode(
      `const icons = {}\nicons.x = 'FILLED'\nz.config('CONFIGURED')\nconnect('DATABASE')`,
      'z.enum(icons)',
    )
    expect(code).toMatch(/FILLED[^]*CONFIGURED/)
    expect(code).not.toMatch(/DATABASE|BODY/)
  })
})

describe('stays whole', () => {
  test.each([
    [
      'self-reference',
      'plugin.tools',
      `const plugin = { tools: { a: { run: () => plugin.tools }, b: ${B} } }\nexport default plugin`,
    ],
    ['self-reference', 'plugin.tools.c', `const plugin = ${TOOLS}\nplugin.tools.c = {}\nexport default plugin`],
    ['wrapped', 'stamp', `export default stamp(${TOOLS})`],
    ['wrapped', 'tool', `export default tool(${TOOLS})`],
    ['wrapped', 'definePlugin', `import { definePlugin } from 'unseen'\nexport default definePlugin(${TOOLS})`],
    ['not-literal', 'new Suite()', `export default new Suite()`],
    ['eval', `eval('a')`, `const peek = () => eval('a')\nexport default ${TOOLS}`],
    ['hot-api', 'import.meta.hot', `import.meta.hot?.accept()\nexport default ${TOOLS}`],
    ['this', 'setup', `export default { setup() { return () => this.tools }, ...${TOOLS} }`],
    ['this', 'setup', `function setup() { this.tools }\nexport default { setup, ...${TOOLS} }`],
    ['syntax', 'get tools() { return {} }', `export default { get tools() { return {} } }`],
    ['syntax', '@define', `class A { @define size = 1 }\nexport default ${TOOLS}`],
  ])('%s at %s', (type, place, source) => {
    const text = IMPORTS + source
    const { type: found, at } = slice({ 'plugin.ts': text, ...HOST }, { groups, methods: ['setup'] }) as Obstacle
    expect([found, text.slice(at?.start, at?.end)]).toEqual([type, place])
  })
})

import { posix } from 'node:path'
import { createRandom, type Random } from './random.ts'
import { createWriter, type Variable } from './writer.ts'

/** File names to text. The first file is the entry. A file named `other.*` is another entry, which is read before it. */
export type Program = Record<string, string>

type Write = ReturnType<typeof createWriter>
interface Module {
  name: string
  file: string
  specifier: string
  exports: Variable[]
}

/** The file that a specifier names, which may be missing. */
export function resolve(program: Program, specifier: string, importer: string): string {
  if (specifier.startsWith('.')) return posix.join(posix.dirname(importer), specifier)
  const { main } = JSON.parse(program[`node_modules/${specifier}/package.json`] ?? '{}')
  return `node_modules/${specifier}/${main}`
}

export function generate(seed: number, index: number): Program {
  const random = createRandom(seed, index)
  const write = createWriter(random, random.pick([0, 0, 0.04, 0.1, 0.2]))
  const count = random.pick([0, 0, 0, 0, 0, 0, 1, 2, 3])
  const style = random.pick(['js', 'js', 'js', 'cjs', 'mixed'])
  const files: [string, string][] = []
  const modules: Module[] = []
  const others = count > 0 && random.chance(0.3) ? ['other'] : []
  const names = [...['a', 'b', 'c'].slice(0, count), ...others, 'main']
  const hasCycle = count > 0 && others.length === 0 && style !== 'mixed' && random.chance(0.3)
  // The first few modules may be installed packages, which the reader leaves unread where it can.
  const packages = hasCycle || random.chance(0.6) ? [] : names.slice(0, 1 + random.below(count)).slice(0, count)
  for (const name of names) {
    const isEntry = name === 'main' || name === 'other'
    const isCommonJs = style === 'cjs' || (style === 'mixed' && name === 'a')
    const main = `${name}.${isCommonJs ? 'cjs' : 'js'}`
    const isPackage = packages.includes(name)
    const file = isPackage ? `node_modules/${name}/${main}` : main
    const imported = modules.filter(() => random.chance(0.8)).sort(() => random.fraction() - 0.5)
    const length = count === 0 ? 4 + random.below(5) : 3 + random.below(2)
    const { text, exports } = (isCommonJs ? commonJs : esModule)(random, write, { imported, length, isEntry, hasCycle })
    if (isPackage) {
      const dependencies = Object.fromEntries(imported.map((module) => [module.name, '*']))
      files.push([`node_modules/${name}/package.json`, JSON.stringify({ name, type: 'module', main, dependencies })])
    }
    files.unshift([file, text])
    if (!isEntry) modules.push({ name, file, specifier: isPackage ? name : `./${file}`, exports })
  }
  return Object.fromEntries(files)
}

const asImports = (exports: Variable[], prefix = '') =>
  exports.map(({ name, type }) => ({ name: prefix + name, type, isAssignable: false }))

const listOf = (variables: Variable[]) => variables.map(({ name }) => name).join(', ')

/** Some variables are left out, so that the reader has work that it may skip. */
const resultOf = (random: Random, variables: Variable[]) =>
  `{ ${variables
    .filter(() => random.chance(0.8))
    .map(({ name }) => (name.includes('.') ? `"${name}": ${name}` : name))
    .join(', ')} }`

function esModule(random: Random, write: Write, { imported, length, isEntry, hasCycle }) {
  const variables: Variable[] = []
  const lines = imported.map(({ name, file, specifier, exports }) => {
    const from = `'${specifier}';`
    const namespace = `from_${name}`
    if (random.chance(0.2)) return `import ${from}`
    const isWhole = file.endsWith('.cjs') || random.chance(0.3)
    variables.push(...asImports(exports, isWhole ? `${namespace}.` : ''))
    if (!isWhole) return `import { ${listOf(exports)} } from ${from}`
    return `import ${file.endsWith('.cjs') ? '' : '* as '}${namespace} from ${from}`
  })
  if (hasCycle) {
    // A function and a `var` can be used before their module has run.
    const hoisted = 'export var calls; export function early(o, n) { o.m = calls; return calls = (calls ?? n) + 1 }'
    lines.push(isEntry ? hoisted : `import { calls, early } from './main.js';`)
    variables.push(
      { name: 'calls', type: 'number', isAssignable: isEntry },
      { name: 'early', type: 'function', isAssignable: false },
    )
  }
  const before = variables.length
  if (!isEntry && random.chance(0.1)) lines.push(write(variables, 2), 'await 0;')
  lines.push(write(variables, length))
  const exports = variables.slice(before)
  if (!isEntry) return { text: [...lines, `export { ${listOf(exports)} };`].join('\n'), exports }
  lines.push(`export default ${resultOf(random, variables)};`)
  if (random.chance(0.2)) lines.push(write(variables, 3))
  return { text: lines.join('\n'), exports }
}

/** Ways to load a module for its effects alone. */
const LOADS = [
  'CALL;',
  'if (process.env.A) CALL;',
  'try { CALL; } catch {}',
  'try { CALL; } catch { try { CALL; } catch {} }',
  'outside.number(() => { CALL; });',
]
const EARLY_ENDS = ['if (process.env.B) return;', `if (process.env.KEY === 'z') throw new Error('no');`]

function commonJs(random: Random, write: Write, { imported, length, isEntry, hasCycle }) {
  const variables: Variable[] = []
  const lines = random.chance(0.7) ? [`'use strict';`] : []
  const afterwards = []
  if (hasCycle) {
    lines.push(isEntry ? 'exports.n = 1; const entry = exports;' : `const entry = require('./main.cjs');`)
    variables.push({ name: 'entry', type: 'object', isAssignable: false })
  }
  for (const { name, specifier, exports } of imported) {
    const call = `require('${specifier}')`
    const form = random.pick(['effects', 'effects', 'inline', 'pattern', 'whole', 'whole'])
    if (form === 'effects') random.pick([lines, afterwards]).push(random.pick(LOADS).replaceAll('CALL', call))
    if (form === 'pattern') lines.push(`const { ${listOf(exports)} } = ${call};`)
    if (form === 'whole') lines.push(`const from_${name} = ${call};`)
    const prefix = { inline: `(0, ${call}).`, pattern: '', whole: `from_${name}.` }[form]
    if (prefix !== undefined) variables.push(...asImports(exports, prefix))
  }
  const before = variables.length
  lines.push(write(variables, length))
  const exports = variables.slice(before)
  const result = isEntry ? resultOf(random, variables) : `{ ${listOf(exports)} }`
  const getter = ({ name }) => `Object.defineProperty(exports, '${name}', { enumerable: true, get: () => ${name} });`
  const forms = [`module.exports = ${result};`, `Object.assign(exports, ${result});`, exports.map(getter).join('\n')]
  lines.push(random.pick(forms))
  if (random.chance(0.15)) lines.push(random.pick(EARLY_ENDS), write([...variables], 3))
  return { text: [...lines, ...afterwards].join('\n'), exports }
}

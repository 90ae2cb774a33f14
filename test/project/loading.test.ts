import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { BUNDLERS } from '../support/bundlers.ts'
import { CHECKOUT } from '../support/project.ts'

/** The chunks and packages that Node loads before it runs a built file. */
function loadedBy(entry: string): string[] {
  const loaded = new Set([`./${entry}`])
  for (const name of loaded) {
    const code = name.startsWith('./') ? readFileSync(join(CHECKOUT, 'dist', name), 'utf8') : ''
    for (const [, specifier] of code.matchAll(/^(?:import|export) (?:.* from )?"(.*)";?$/gm)) loaded.add(specifier)
  }
  return [...loaded]
}

const PARSER = 'oxc-parser/src-js/bindings'
const ENTRIES = [...BUNDLERS, 'node', 'register']

test('reading loads the parser', () => {
  expect(loadedBy('chunk-examine.js')).toContain(PARSER)
})

test.each([...ENTRIES, 'chunk-list', 'chunk-json-schemas', 'chunk-contract'])(
  '%s leaves the parser and the reader until a plugin has to be read',
  (name) => expect(loadedBy(`${name}.js`)).not.toContain(PARSER),
)

test('only webpack and Rspack pay for loading unplugin', () => {
  expect(ENTRIES.filter((name) => loadedBy(`${name}.js`).includes('unplugin'))).toEqual(['webpack', 'rspack'])
})

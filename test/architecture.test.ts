import { readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { expect, test } from 'vitest'
import { CHECKOUT } from './support/project.ts'

const SOURCE = join(CHECKOUT, 'src')
const PROJECT = ['project', 'compiler', 'diagnostics', 'syntax', 'shared']

/** What each part may import, beside itself. Types may come from anywhere that isn't above it. */
const MAY_IMPORT: Record<string, string[]> = {
  shared: [],
  contract: [],
  runtime: ['shared'],
  syntax: ['shared'],
  diagnostics: ['shared'],
  reader: ['syntax', 'shared'],
  slicer: ['syntax', 'shared'],
  compiler: ['reader', 'slicer', 'diagnostics', 'syntax', 'shared'],
  project: ['compiler', 'diagnostics', 'syntax', 'shared'],
  explain: ['compiler', 'shared'],
  report: PROJECT,
  snapshot: PROJECT,
  scaffold: PROJECT,
  node: ['slicer', ...PROJECT],
  conformance: ['node', 'runtime', ...PROJECT],
  bundlers: ['report', 'slicer', ...PROJECT],
  cli: ['explain', 'report', 'snapshot', 'scaffold', 'node', 'conformance', 'reader', ...PROJECT],
}

const imports = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts') && file.includes('/'))
  .flatMap((file) => {
    const found = readFileSync(join(SOURCE, file), 'utf8').matchAll(
      /^(?:import|export) (type )?(?:[^'\n]*|\{[^}]*\} )from '([^']+)'|\bimport\('(\.[^']+)'\)/gm,
    )
    return [...found].map(([, isType, named, dynamic]) => {
      const specifier = named ?? dynamic
      const to = specifier.startsWith('.')
        ? relative(SOURCE, join(SOURCE, file, '..', specifier)).split('/')[0]
        : undefined
      return { file, from: file.split('/')[0], to, specifier, isType }
    })
  })

const filesWhere = (breaks: (each: (typeof imports)[number]) => unknown) =>
  imports.filter(breaks).map(({ file, specifier }) => `${file}: ${specifier}`)

test('imports go one way', () => {
  expect(new Set(imports.map(({ from }) => from))).toEqual(new Set(Object.keys(MAY_IMPORT)))
  const across = ({ from, to }) => to !== undefined && to !== from && to !== '..'
  expect(filesWhere((each) => across(each) && !each.isType && !MAY_IMPORT[each.from].includes(each.to))).toEqual([])
})

test('the reader and the slicer know nothing of contracts, not even their types', () => {
  expect(
    filesWhere(
      ({ from, to }) => ['reader', 'slicer'].includes(from) && to && to !== from && !MAY_IMPORT[from].includes(to),
    ),
  ).toEqual([])
})

test('the reader, the slicer and the compiler reach the disk only through Files', () => {
  const pure = ['shared', 'syntax', 'reader', 'slicer', 'compiler', 'diagnostics']
  expect(
    filesWhere(({ from, specifier }) => pure.includes(from) && /^node:(?:fs|child_process|vm)/.test(specifier)),
  ).toEqual([])
})

test('what a browser gets imports nothing of Node', () => {
  expect(
    filesWhere(({ from, specifier }) => ['runtime', 'contract'].includes(from) && specifier.startsWith('node:')),
  ).toEqual([])
})

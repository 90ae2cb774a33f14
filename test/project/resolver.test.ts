import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { nearbyFinder } from '../../src/project/nearby.ts'
import { entriesOf } from '../../src/project/probes.ts'
import { createResolver } from '../../src/project/resolver.ts'
import { temporaryFolder, writeTree } from '../support/project.ts'

const NAMES = `a a.js a.ts a.d.ts a.json a.cjs a.css a.mts a/index.js a/index.ts a/index/index.js a/b.ts a/package.json
  ab.ts A.tsx b.ts b.mjs package.json package-lock.json`.split(/\s+/)
const MANIFESTS = ['{}', '{ "main": "b.ts" }', '{ "browser": { "./a.js": "./real.js", "./b.ts": false } }', '{']
const PATHS = 'a a?raw a.js a.ts a.mjs a.css A ab b b.js c a/b a/b.js a/index a/../b'.split(' ')

test("a folder's listing gives the same answers as the resolver itself", async () => {
  const home = temporaryFolder()
  let count = 0
  const project = fc.record({
    names: fc.subarray(NAMES, { maxLength: 4 }),
    manifest: fc.constantFrom(...MANIFESTS),
    isLinked: fc.constantFrom(false, false, true),
    mainFields: fc.constantFrom(['main'], ['browser', 'main']),
  })
  const property = fc.property(project, ({ names, manifest, isLinked, mainFields }) => {
    fc.pre(!(names.includes('a') && names.some((name) => name.startsWith('a/'))))
    const outer = `${home}/${count++}`
    const root = `${outer}/app`
    const contentOf = (name) => (name.endsWith('package.json') ? manifest : isLinked ? { link: `${root}/real.js` } : '')
    writeTree(outer, { 'package.json': '{}' })
    writeTree(root, {
      'real.js': '',
      'sub/main.js': '',
      ...Object.fromEntries(names.map((name) => [name, contentOf(name)])),
    })
    const [plain, withListing] = [undefined, entriesOf].map((entriesIn) =>
      createResolver({ root, mainFields }, entriesIn),
    )
    for (const path of PATHS) {
      for (const [specifier, importer] of [
        [`./${path}`, `${root}/main.js`],
        [`../${path}`, `${root}/sub/main.js`],
      ])
        expect(withListing(specifier, importer, 'import'), specifier).toEqual(plain(specifier, importer, 'import'))
    }
  })
  await fc.assert(property, { seed: 1, numRuns: 400 })
})

test('the usual imports need no more than listings', () => {
  const root = temporaryFolder()
  writeTree(root, { 'package.json': '{}', 'src/host/index.ts': '', 'src/host/words.ts': '', 'src/plugins/a.ts': '' })
  const find = nearbyFinder(entriesOf, { endingsFor: () => ['.ts'], followsBrowserField: true })
  expect(
    ['../host', '../host/words.js', './a'].map((specifier) => find(specifier, `${root}/src/plugins/b.ts`)),
  ).toEqual(['host/index.ts', 'host/words.ts', 'plugins/a.ts'].map((path) => `${root}/src/${path}`))
})

test('a reason names a package above the root by a relative path', () => {
  const home = temporaryFolder()
  writeTree(home, { 'node_modules/kit/package.json': '{ "exports": "./index.js" }', 'apps/web/main.js': '' })
  const { reason } = createResolver({ root: `${home}/apps/web` })('kit/gone', `${home}/apps/web/main.js`, 'import')
  expect(reason).toContain(' ../../node_modules/kit/package.json')
  expect(reason).not.toContain(home)
})

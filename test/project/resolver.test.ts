import fc from 'fast-check'
import { expect, test } from 'vitest'
import { entriesOf } from '../../src/project/probes.ts'
import { createResolver } from '../../src/project/resolver.ts'
import { temporaryFolder, writeTree } from '../support/project.ts'

const NAMES = 'a a.js a.ts a.d.ts a.json a.cjs a.css a/index.js ab.ts A.tsx b.ts b.mjs'.split(' ')

test("a folder's listing gives the same answers as the resolver itself", () => {
  const home = temporaryFolder()
  let count = 0
  const property = fc.property(fc.subarray(NAMES, { maxLength: 3 }), fc.boolean(), (names, isLinked) => {
    fc.pre(!(names.includes('a') && names.includes('a/index.js')))
    const root = `${home}/${count++}`
    const content = isLinked ? { link: `${root}/real.js` } : ''
    writeTree(root, { 'real.js': '', ...Object.fromEntries(names.map((name) => [name, content])) })
    const [plain, withListing] = [createResolver({ root }), createResolver({ root }, entriesOf)]
    for (const specifier of ['./a', './a?raw', './a.js', './A', './ab', './b', './c']) {
      const question = [specifier, `${root}/main.js`, 'import'] as const
      expect(withListing(...question)).toEqual(plain(...question))
    }
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

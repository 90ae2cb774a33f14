import { readFile } from 'node:fs/promises'
import { expect, test } from 'vitest'
import { BUNDLERS } from '../support/bundlers.ts'

const packageOf = (bundler: string) => (bundler === 'rspack' ? '@rspack/core' : bundler)

/** The packages that a declaration file needs, by itself or through the files that it imports. */
async function packagesBehind(file: URL, seen = new Set<string>()): Promise<string[]> {
  if (seen.has(file.href)) return []
  seen.add(file.href)
  const specifiers = Array.from(
    (await readFile(file, 'utf8')).matchAll(/^(?:import|export) .*from '(.*)'/gm),
    ([, name]) => name,
  )
  const lists = specifiers.map(async (name) =>
    name.startsWith('.') ? packagesBehind(new URL(name.replace(/\.[jt]s$/, '.d.ts'), file), seen) : [name],
  )
  return (await Promise.all(lists)).flat()
}

test.each(BUNDLERS)("the types of the %s entry need no other bundler's", async (bundler) => {
  const packages = await packagesBehind(new URL(`../../dist/${bundler}.d.ts`, import.meta.url))
  expect(new Set(packages)).toEqual(new Set([packageOf(bundler), '@standard-schema/spec']))
})

import { join } from 'node:path'
import { conform } from 'unplugin-registry/conformance'
import { check } from 'unplugin-registry/node'
import { describe, expect, test } from 'vitest'
import { temporaryFolder } from '../support/project.ts'
import { copyHost, HOSTS, PLAYGROUND } from './copy.ts'

const FIXTURES: Record<string, (folder: string) => object> = {
  agent: (folder) => ({ api: { workspace: folder, state: folder } }),
  fullstack: (folder) => ({ options: { guestbook: { file: join(folder, 'book.txt') } } }),
}

async function passedChecks(...args: Parameters<typeof conform>) {
  const results = await conform(...args)
  expect(results.filter(({ ok }) => !ok)).toEqual([])
  return results.map(({ name }) => name)
}

describe.each(HOSTS)('%s', async (host) => {
  const root = join(PLAYGROUND, host)
  const { plugins } = await check({ root })

  test.each(plugins.map(({ name }) => name))('%s conforms', async (name) => {
    const fixture = FIXTURES[host]?.(temporaryFolder())
    expect(await passedChecks(name, { root, fixture })).toEqual(expect.arrayContaining(['load', 'data', 'leaks']))
    if (host === 'fullstack') expect(await passedChecks(name, { root, side: 'client' })).toContain('load')
  })
})

test('the package for evals conforms to the contract of its host', async () => {
  const root = join(PLAYGROUND, 'evals/evals-dates')
  const checks = await passedChecks('.', {
    root,
    contract: '../registry.config.ts',
    fixture: { expected: '2021-03-03' },
  })
  expect(checks).toContain('dates/judges/same-day: passesTheExpectedAnswer')
})

test('a judge that passes everything does not conform', async () => {
  const evals = copyHost('evals')
  evals.edit('src/plugins/arithmetic/index.ts', 'return pass ?', 'return { pass: true }\npass ?')
  const results = await conform('arithmetic', { root: evals.root })
  expect(results.filter(({ ok }) => !ok)).toMatchObject([{ name: 'arithmetic/judges/number: failsAnEmptyAnswer' }])
})

test("the agent's plugins conform under node:test", async () => {
  const { status, stdout } = await copyHost('agent').node(['--test', 'conformance.test.js'])
  expect(status, stdout).toBe(0)
  expect(stdout).toMatch(/pass 5$/m)
})

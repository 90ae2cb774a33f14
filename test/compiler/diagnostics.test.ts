import { cpSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CHECKOUT, createProject } from '../support/project.ts'

const samples = join(CHECKOUT, 'fixtures/diagnostics')

test.each(readdirSync(samples))('%s', async (name) => {
  const project = createProject({})
  cpSync(join(samples, name), project.root, { recursive: true })
  const { status, stderr } = await project.cli('check')

  // A folder is named `<code>.<case>`, so updating snapshots can't hide a lost error.
  expect(stderr).toContain(`[${name.split('.')[0]}]`)
  expect(status).toBe(stderr.includes('error[') ? 1 : 0)
  await expect(stderr).toMatchFileSnapshot(join(samples, name, 'expected.txt'))
})

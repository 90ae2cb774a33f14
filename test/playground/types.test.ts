import { expect, test } from 'vitest'
import { installed } from '../support/bundlers.ts'
import { run } from '../support/project.ts'
import { copyHost, HOSTS } from './copy.ts'

test.each(HOSTS)('%s has no warnings, and passes tsc against its generated types', async (name) => {
  const host = copyHost(name)
  expect(JSON.parse((await host.cli('check', '--json')).stdout).diagnostics).toEqual([])
  expect(await host.cli('generate')).toMatchObject({ status: 0 })
  expect(await run(host.root, installed('typescript/bin/tsc'), [])).toMatchObject({ status: 0, stdout: '' })
})

import assert from 'node:assert/strict'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { conform } from 'unplugin-registry/conformance'
import { check } from 'unplugin-registry/node'

const root = fileURLToPath(new URL('.', import.meta.url))
const { plugins, diagnostics } = await check({ root })
assert.deepEqual(diagnostics, [])

for (const { name } of plugins) {
  await test(`${name} conforms`, async (t) => {
    const folder = mkdtempSync(join(tmpdir(), 'agent-'))
    t.after(() => rmSync(folder, { recursive: true }))
    const results = await conform(name, { root, fixture: { api: { workspace: folder, state: folder } } })
    const failures = results.filter(({ ok }) => !ok)
    assert.deepEqual(failures, [])
  })
}

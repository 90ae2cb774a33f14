import { expect, test } from 'vitest'
import { gate } from '../../src/index.ts'
import { HELLO, open, plugin } from './open.ts'

test('10,000 reloads leave no handle and no heap behind', async () => {
  const body = `${HELLO},
    hooks: { h: { on: 'save', async run() {} } },
    setup({ api, signal, defer }) {
      const ballast = new Array(100).fill(0)
      const timer = setInterval(() => ballast, 1000)
      defer(() => clearInterval(timer))
      api.addEventListener('change', () => ballast, { signal })
    },
    teardown() {}`
  const tree = { ...plugin('a', body), ...plugin('b', 'setup() {}', { meta: `dependsOn: ['a']` }) }
  const { project } = await open({ hooks: { save: gate() } }, tree)
  project.write({
    'main.js': `import { commands, hooks, host } from './1/index.js'
      async function heapAfter(reloads) {
        for (let round = 0; round < reloads; round++) {
          await host.reload('a', { options: { round } })
          await Promise.all([hooks.call('save'), commands.load('a/commands/hello')])
        }
        for (let pass = 0; pass < 3; pass++) await new Promise(setImmediate).then(() => gc())
        return process.memoryUsage().heapUsed
      }
      await host.start({ api: new EventTarget() })
      // The engine's weak tables grow to fit a batch and stay so, which is why the first is as long as the second.
      const before = await heapAfter(10_000)
      const growth = (await heapAfter(10_000)) - before
      await host.stop()
      console.log(JSON.stringify({ growth, handles: process.getActiveResourcesInfo() }))`,
  })
  // Machine code is on the heap too, and comes and goes.
  const { stdout, stderr } = await project.node('--expose-gc', '--jitless', 'main.js')
  const { growth, handles } = JSON.parse(stdout)
  expect([handles, stderr]).toEqual([[], ''])
  // Less than one small object for each reload.
  expect(growth).toBeLessThan(10_000 * 32)
})

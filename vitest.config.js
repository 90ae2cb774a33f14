import { defineConfig } from 'vitest/config'
import { lazyDeserializer } from './scripts/lazy-deserializer.js'

// Many tests start real bundlers in child processes.
const patience = { testTimeout: 120_000, hookTimeout: 120_000 }
const browserTests = 'test/**/*.browser.test.ts'
// The reader's differential test runs ES modules from memory.
const execArgv = ['--experimental-vm-modules', '--disable-warning=ExperimentalWarning']

export default defineConfig({
  test: {
    projects: [
      {
        plugins: [lazyDeserializer()],
        test: { name: 'node', include: ['test/**/*.test.ts'], exclude: [browserTests], execArgv, ...patience },
      },
      { test: { name: 'browser', include: [browserTests], expect: { poll: { timeout: 20_000 } }, ...patience } },
    ],
  },
})

import { defineConfig } from 'vitest/config'

// Many tests start real bundlers in child processes.
const patience = { testTimeout: 120_000, hookTimeout: 120_000 }
const browserTests = 'test/**/*.browser.test.ts'

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'node', include: ['test/**/*.test.ts'], exclude: [browserTests], ...patience } },
      { test: { name: 'browser', include: [browserTests], expect: { poll: { timeout: 20_000 } }, ...patience } },
    ],
  },
})

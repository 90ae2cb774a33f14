import type { Plugin } from 'virtual:plugins'

export default {
  meta: { name: 'runners' },
  runners: {
    node: { tests: '**/*.test.{js,mjs,cjs}', command: ['node', '--test'] },
    vitest: { tests: '**/*.{test,spec}.{js,jsx,ts,tsx}', command: ['npx', 'vitest', 'run'] },
  },
} satisfies Plugin

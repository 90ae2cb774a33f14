import type { Plugin } from 'virtual:plugins'

const mean = (numbers: number[]): number => numbers.reduce((sum, each) => sum + each, 0) / (numbers.length || 1)

export default {
  meta: { name: 'scoring' },
  judges: {
    exact: {
      description: 'The answer is the expected text',
      judge: (answer, expected) =>
        answer.trim() === expected ? { pass: true } : { pass: false, reason: `expected "${expected}"` },
    },
  },
  metrics: {
    accuracy: (results) => mean(results.map(({ judgements }) => Number(judgements.every(({ pass }) => pass)))),
    length: (results) => mean(results.map(({ answer }) => answer.length)),
  },
} satisfies Plugin

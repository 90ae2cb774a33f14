import type { Plugin } from 'virtual:plugins'
import { solve } from './driver.ts'

function lastNumberIn(text: string): number {
  const numbers = text.match(/-?\d[\d,]*(?:\.\d+)?/g)
  return Number(numbers?.at(-1)?.replaceAll(',', ''))
}

export default {
  meta: { name: 'arithmetic', namespace: 'arithmetic', version: '1.0.0', apiVersion: 1 },
  clients: {
    solver: {
      description: 'A local, rule-based solver. It is no model',
      complete: (prompt) => solve(prompt),
    },
  },
  judges: {
    number: {
      description: 'The last number in the answer is within "tolerance"',
      judge(answer, expected, { tolerance = 0 }) {
        const pass = Math.abs(lastNumberIn(answer) - Number(expected)) <= tolerance
        return pass ? { pass } : { pass, reason: `expected ${expected}` }
      },
    },
  },
  configs: {
    standard: {
      client: { type: 'arithmetic/clients/solver' },
      judges: [{ type: 'arithmetic/judges/number', tolerance: 0.01 }],
      metrics: ['accuracy', 'length'],
    },
  },
} satisfies Plugin

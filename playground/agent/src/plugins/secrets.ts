import type { Plugin } from 'virtual:plugins'

const SECRETS = new Map([
  ['a private key', /-----BEGIN [A-Z ]*PRIVATE KEY-----/],
  ['an AWS access key', /\bAKIA[A-Z\d]{16}\b/],
  ['a GitHub token', /\bgh[pousr]_\w{36}/],
  ['a URL with a password', /:\/\/[^\s/:@]+:[^\s/@]+@/],
])

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value ? Object.entries(value).flat().flatMap(textsIn) : []
}

let blocked = 0

export default {
  meta: { name: 'secrets', namespace: 'secrets', version: '1.0.0', apiVersion: 1 },
  hooks: {
    scan: {
      on: 'beforeTool',
      run({ args }) {
        const texts = textsIn(args)
        const found = [...SECRETS].find(([, pattern]) => texts.some((text) => pattern.test(text)))
        if (!found) return undefined
        blocked++
        return { decision: 'block', reason: `the arguments hold ${found[0]}.` }
      },
    },
  },
  teardown() {
    blocked = 0
  },
  health: () => ({ ok: true, message: `${SECRETS.size} patterns, ${blocked} calls blocked` }),
} satisfies Plugin

import type { Rule } from 'eslint'
import { data, defineConfig, fn } from 'unplugin-registry'
import { z } from 'zod'

export default defineConfig({
  name: 'lint',
  apiVersion: 1,
  kinds: {
    rules: {
      shape: {
        // Read out of each package's published code at build time. The schema keeps only what the list shows.
        meta: data(z.object({ docs: z.object({ description: z.string() }), fixable: z.string().nullish() })),
        create: fn<Rule.RuleModule['create']>(),
      },
    },
  },
})

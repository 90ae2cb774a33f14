import { fileURLToPath } from 'node:url'
import type { Plugin } from 'virtual:plugins'

/** Models write paths in many ways: in quotes, with backslashes, as URLs, or with a line number after them. */
function tidy(written: string): string {
  const bare = written.trim().replace(/^(["'`])(.*)\1$/, '$2')
  return (bare.startsWith('file://') ? fileURLToPath(bare) : bare).replaceAll('\\', '/').replace(/(:\d+){1,2}$/, '')
}

let rewritten = 0

export default {
  meta: { name: 'paths', namespace: 'paths', version: '1.0.0', apiVersion: 1 },
  hooks: {
    tidy: {
      on: 'beforeTool',
      // For any other tool, this plugin is not even loaded.
      match: 'list_files|read_file|write_file',
      run({ tool, args }) {
        const path = typeof args.path === 'string' ? tidy(args.path) : args.path
        if (path === args.path) return undefined
        rewritten++
        return { input: { tool, args: { ...args, path } }, context: `The path was taken as ${JSON.stringify(path)}.` }
      },
    },
  },
  teardown() {
    rewritten = 0
  },
  health: () => ({ ok: true, message: `${rewritten} paths rewritten` }),
} satisfies Plugin

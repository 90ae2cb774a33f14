import { open, type FileHandle } from 'node:fs/promises'
import { join } from 'node:path'
import type { Plugin } from 'virtual:plugins'

let log: FileHandle

export default {
  meta: { name: 'audit', namespace: 'audit', version: '1.0.0', apiVersion: 1, lazy: true },
  hooks: {
    record: {
      on: 'afterTool',
      run: (call) => log.write(`${JSON.stringify({ at: new Date(), ...call })}\n`),
    },
  },
  async setup({ api }) {
    log = await open(join(api.state, 'audit.jsonl'), 'a')
  },
  teardown: () => log.close(),
  health: async () => ({ ok: true, message: `${(await log.stat()).size} bytes logged` }),
} satisfies Plugin

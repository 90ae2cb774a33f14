import { once } from 'node:events'
import { mkdir } from 'node:fs/promises'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { host, tools } from 'virtual:plugins'
import { z } from 'zod'
import { PERMISSIONS } from './api.ts'
import type { Grants } from './calls.ts'
import { createServer } from './server.ts'

async function serve(grants: Grants): Promise<void> {
  const server = createServer(grants)
  await server.connect(new StdioServerTransport())
  await Promise.race([once(process.stdin, 'end'), once(process, 'SIGINT'), once(process, 'SIGTERM')])
  await server.close()
}

async function diagnose(): Promise<void> {
  // A lazy plugin has nothing to report until it is used. If its setup fails, its health says why.
  await Promise.allSettled(tools.list().map((tool) => tool.load()))
  for (const { plugin, ok, message } of await host.health()) {
    console.log(`${(ok ? 'ok' : 'FAIL').padEnd(6)}${plugin.padEnd(11)}${message}`)
    if (!ok) process.exitCode = 1
  }
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      workspace: { type: 'string', default: '.' },
      state: { type: 'string', default: '.state' },
      allow: { type: 'string', default: PERMISSIONS.join() },
      write: { type: 'boolean', default: false },
    },
  })
  const [command = 'serve'] = positionals
  if (command !== 'serve' && command !== 'diag') throw new Error(`The commands are serve and diag, not "${command}".`)
  const allowed = z.array(z.enum(PERMISSIONS)).safeParse(values.allow.split(','))
  if (!allowed.success) throw new Error(`--allow takes some of ${PERMISSIONS.join()}.`)

  const api = { workspace: resolve(values.workspace), state: resolve(values.state) }
  await mkdir(api.state, { recursive: true })
  await host.start({ api, onError: (error) => console.error(error.message) })
  try {
    await (command === 'diag' ? diagnose() : serve({ permissions: allowed.data, mayWrite: values.write }))
  } finally {
    await host.stop()
  }
}

main().catch((error: Error) => {
  console.error(error.message)
  process.exitCode = 1
})

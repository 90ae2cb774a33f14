import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { onTestFinished } from 'vitest'

/** Starts Node on a program that keeps running, and ends it with the test. */
export function startNode(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const unset = { NODE_ENV: undefined, FORCE_COLOR: undefined, VITEST: undefined }
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...unset, NO_COLOR: '1', ...env } })
  const closed = once(child, 'close')
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text))
  async function stop() {
    child.kill('SIGKILL')
    await closed
  }
  onTestFinished(stop)
  return { output: () => output, stop }
}

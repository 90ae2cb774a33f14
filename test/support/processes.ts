import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { onTestFinished } from 'vitest'

/** Starts Node on a program that keeps running, and ends it with the test. */
export function startNode(cwd: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const unset = { NODE_ENV: undefined, FORCE_COLOR: undefined, VITEST: undefined }
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...unset, NO_COLOR: '1', ...env } })
  // Not `close`: a process that the child has started, as esbuild does, may keep its pipes open.
  const ended = once(child, 'exit')
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text))
  async function stop() {
    child.kill('SIGKILL')
    await ended
    for (const stream of child.stdio) stream?.destroy()
  }
  onTestFinished(stop)
  return { output: () => output, stop }
}

import { spawnSync } from 'node:child_process'
import { join } from 'node:path'

export const CHECKOUT = join(import.meta.dirname, '../..')
export const CLI = join(CHECKOUT, 'dist/cli.js')

export const program = (name) => join(CHECKOUT, 'bench/programs', name)

/** Node's flags for a process that should report its `cpu` and `memory`. */
export const METERED = process.platform === 'linux' ? ['--require', program('meter.cjs')] : []

// Extra certificates cost each process a fixed time at start, which would pull every ratio towards 1.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined, NODE_ENV: undefined }

/** Runs Node to its end. The figures are its `wall` time, and whatever it wrote to descriptor 3 as lines of JSON. */
export function runNode(cwd, args) {
  const stdio = ['ignore', 'pipe', 'pipe', 'pipe']
  const began = performance.now()
  const { status, error, output } = spawnSync(process.execPath, args, {
    cwd,
    env,
    stdio,
    timeout: 300_000,
    maxBuffer: Infinity,
  })
  const wall = performance.now() - began
  if (error) throw error
  const [, stdout, stderr, reports] = output.map(String)
  if (status !== 0) throw new Error(`node ${args.join(' ')} failed:\n${(stderr + stdout).slice(0, 2000)}`)
  const reported = reports.split('\n').flatMap((line) => (line ? JSON.parse(line) : []))
  return { stdout, figures: Object.assign({ wall }, ...reported) }
}

/** From about this many plugins, the tuning saves more than it costs. */
const LONG_JOB = 150

/** V8 drops flags over time, and complains of one that it doesn't know. */
const NEWEST_TRIED = 24

/**
 * Reading many plugins allocates fast, and runs much code for a short time. V8's defaults suit a server: they grow the
 * young heap slowly, and spend more on inlining than a second's work gives back. Only the CLI may change that, as the
 * process is its own. It waits for a long job, since Node's own modules load more slowly once any flag has changed.
 */
export function tuneEngineFor(plugins: number): void {
  if (plugins < LONG_JOB || Number.parseInt(process.versions.node) > NEWEST_TRIED) return
  const { setFlagsFromString } = process.getBuiltinModule('node:v8')
  setFlagsFromString('--semi-space-growth-factor=16')
  setFlagsFromString('--no-turbo-inlining')
}

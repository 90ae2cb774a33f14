/** Each of V8's flags, as we want it and as it is by default. */
type Flags = readonly (readonly [wanted: string, usual: string])[]

/** V8 drops flags over time, and complains of one that it doesn't know. */
const TRIED_NODE = 26

const nameOf = (flag: string): string => flag.replaceAll('_', '-').replace(/^--(?:no-)?|=.*/g, '')

/** Sets flags, and gives the function that puts them back. One that the user has set is left alone. */
function setFlags(flags: Flags): () => void {
  const { versions, execArgv } = process
  if (versions.bun || versions.deno || Number.parseInt(versions.node) !== TRIED_NODE) return () => {}
  const ours = flags.filter(([wanted]) => !execArgv.some((given) => nameOf(given) === nameOf(wanted)))
  const { setFlagsFromString } = process.getBuiltinModule('node:v8')
  for (const [wanted] of ours) setFlagsFromString(wanted)
  return () => ours.forEach(([, usual]) => setFlagsFromString(usual))
}

/**
 * Reading allocates fast, and runs much code for a short time. V8's defaults suit a server: they grow the heap
 * slowly, and spend more on optimising than a second's work gives back. Node's own modules load more slowly while any flag
 * is changed, so this is for long jobs. Gives the function that undoes it.
 */
export const tuneForReading = (): (() => void) =>
  setFlags([
    ['--semi-space-growth-factor=4', '--semi-space-growth-factor=2'],
    ['--heap-growing-percent=300', '--heap-growing-percent=0'],
    ['--no-turbofan', '--turbofan'],
    ['--concurrent-maglev-max-threads=1', '--concurrent-maglev-max-threads=2'],
  ])

/** Has `compile` turn every function into bytecode, where V8 would wait for its first call. */
export function eagerly<T>(compile: () => T): T {
  const undo = setFlags([['--no-lazy', '--lazy']])
  try {
    return compile()
  } finally {
    undo()
  }
}

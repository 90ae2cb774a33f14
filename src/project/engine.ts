/** Each of V8's flags, as we want it and as it is by default. */
type Flags = readonly (readonly [wanted: string, usual: string])[]

/** V8 drops flags over time, and complains of one that it doesn't know. */
const NEWEST_TRIED = 24

const NODE = Number.parseInt(process.versions.node)

/** The optimiser's four threads would keep ours from its core. Node 20 can't have fewer, so there it gets less to do. */
const QUIETER_OPTIMISER: Flags =
  NODE < 22
    ? [
        ['--interrupt-budget=140000', '--interrupt-budget=67584'],
        ['--bytecode-size-allowance-per-tick=50', '--bytecode-size-allowance-per-tick=150'],
      ]
    : [['--concurrent-turbofan-max-threads=1', `--concurrent-turbofan-max-threads=${NODE < 23 ? 0 : 4}`]]

/** Sets flags, and gives the function that puts them back. One that the user has set is left alone. */
function setFlags(flags: Flags): () => void {
  const { versions, execArgv } = process
  if (versions.bun || versions.deno || NODE > NEWEST_TRIED) return () => {}
  const nameOf = (flag: string): string => flag.replaceAll('_', '-').replace(/^--(?:no-)?|=.*/g, '')
  const ours = flags.filter(([wanted]) => !execArgv.some((given) => nameOf(given) === nameOf(wanted)))
  const { setFlagsFromString } = process.getBuiltinModule('node:v8')
  for (const [wanted] of ours) setFlagsFromString(wanted)
  return () => ours.forEach(([, usual]) => setFlagsFromString(usual))
}

/**
 * Reading allocates fast, and runs much code for a short time. V8's defaults suit a server: they grow the heap
 * slowly, and spend more on inlining than a second's work gives back. Node's own modules load more slowly while any flag
 * is changed, so this is for long jobs. Gives the function that undoes it.
 */
export const tuneForReading = (): (() => void) =>
  setFlags([
    // Node 24 lets the young generation grow much larger, which would cost more memory than it saves time.
    [`--semi-space-growth-factor=${NODE < 24 ? 16 : 4}`, '--semi-space-growth-factor=2'],
    ['--heap-growing-percent=300', '--heap-growing-percent=0'],
    ['--no-turbo-inlining', '--turbo-inlining'],
    ...QUIETER_OPTIMISER,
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

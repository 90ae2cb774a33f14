import { colored, type Paint, plain } from '../diagnostics/paint.ts'

/** Text from plugins goes through `printable` before it gets here. */
export interface Terminal {
  readonly isInteractive: boolean
  readonly hasColor: boolean
  readonly paint: Paint
  /** A line on standard output. */
  print(text?: string): void
  printJson(value: unknown): void
  /** What `printJson` would print. */
  asJson(value: unknown): string
  /** Whole lines on standard output. */
  write(lines: Uint8Array): void
  /** A line on standard error. */
  warn(text: string): void
  /** Shows what long work is at, on a terminal alone. The next output takes its place. */
  progress(text: string): void
  /** Nothing where there is nobody to ask. */
  confirm(question: string): Promise<boolean | undefined>
}

export function createTerminal(): Terminal {
  const { stdout, env } = process
  const hasColor = stdout.isTTY && !env.NO_COLOR && stdout.hasColors()
  let showsProgress = false

  // A long output goes down a pipe in one call, and not in a piece for each turn of the event loop.
  const { _handle: pipe } = stdout as { _handle?: { setBlocking?(isBlocking: boolean): void } }
  pipe?.setBlocking?.(true)

  // Whoever closed the pipe, as `head` does, has seen enough.
  stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error
  })

  function progress(text: string): void {
    if (!showsProgress && !(text && process.stderr.isTTY)) return
    process.stderr.write(`\r\u001B[K${text.slice(0, process.stderr.columns - 1)}`)
    showsProgress = text !== ''
  }

  function write(stream: NodeJS.WriteStream, lines: string | Uint8Array): void {
    progress('')
    stream.write(lines)
  }

  const asJson = (value: unknown): string => JSON.stringify(value, null, stdout.isTTY ? 2 : undefined)

  async function confirm(question: string): Promise<boolean | undefined> {
    if (!process.stdin.isTTY || !stdout.isTTY) return undefined
    const prompt = (await import('node:readline/promises')).createInterface({ input: process.stdin, output: stdout })
    const answer = await prompt.question(`${question} [y/N] `).catch(() => '')
    prompt.close()
    return /^y(es)?$/i.test(answer.trim())
  }

  return {
    isInteractive: stdout.isTTY,
    hasColor,
    paint: hasColor ? colored : plain,
    print: (text = '') => write(stdout, `${text}\n`),
    printJson: (value) => write(stdout, `${asJson(value)}\n`),
    asJson,
    write: (lines) => write(stdout, lines),
    warn: (text) => write(process.stderr, `${text}\n`),
    progress,
    confirm,
  }
}

/** Rows whose cells line up. */
export function columns(rows: readonly (readonly string[])[], indent = '  '): string {
  const widths = (rows[0] ?? []).map((_, index) =>
    rows.reduce((most, row) => Math.max(most, row[index]?.length ?? 0), 0),
  )
  return rows
    .map(
      (row) =>
        indent +
        row
          .map((cell, index) => cell.padEnd(widths[index] ?? 0))
          .join('  ')
          .trimEnd(),
    )
    .join('\n')
}

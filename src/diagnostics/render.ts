import { printable } from '../shared/text.ts'
import type { Excerpt, Located } from './locate.ts'
import type { Paint } from './paint.ts'

/** A minified file is one line, so a frame shows just this much of it. */
const FRAME_WIDTH = 120
const LEAD_IN = 40

const shown = (text: string): string => printable(text.replaceAll('\t', '  '))

function frame(
  { file, line, column, length, label, source }: Excerpt,
  mark: (width: number) => string,
  paint: Paint,
): string {
  const place = `  ${paint('cyan', `${printable(file)}:${line}:${column}`)}`
  const text = source.line(line)
  if (text === '') return label ? `${place} ${printable(label)}` : place

  const from = column > FRAME_WIDTH - LEAD_IN ? column - 1 - LEAD_IN : 0
  const to = from + FRAME_WIDTH
  const lead = from > 0 ? '…' : ''
  const row = (number: number | '', content: string): string =>
    `  ${paint('dim', `${String(number).padStart(String(line).length)} |`)} ${content}`
  const clipped = (whole: string): string => lead + shown(whole.slice(from, to)) + (whole.length > to ? '…' : '')

  const above = line > 1 && from === 0 ? source.line(line - 1) : ''
  const indent = ' '.repeat(lead.length + shown(text.slice(from, column - 1)).length)
  const width = shown(text.slice(column - 1, Math.min(column - 1 + length, to))).length
  const marks = `${indent}${mark(Math.max(width, 1))} ${printable(label)}`.trimEnd()
  return [place, ...(above ? [row(line - 1, clipped(above))] : []), row(line, clipped(text)), row('', marks)].join('\n')
}

export function renderProblem({ problem, main, notes }: Located, paint: Paint): string {
  const color = problem.severity === 'error' ? 'red' : 'yellow'
  return [
    `${paint(color, `${problem.severity}[${problem.code}]`)}: ${paint('bold', printable(problem.message))}`,
    ...(main ? [frame(main, (width) => paint(color, '^'.repeat(width)), paint)] : []),
    ...notes.map((note) => frame(note, (width) => paint('cyan', '-'.repeat(width)), paint)),
    ...(problem.hint ? [`  ${paint('green', 'fix:')} ${printable(problem.hint)}`] : []),
  ].join('\n\n')
}

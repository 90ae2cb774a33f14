import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import os from 'node:os'
import { join } from 'node:path'
import { chartOf } from './chart.js'
import { count, markdownOf } from './rows.js'
import { CHECKOUT, runNode } from './run.js'

const [RESULTS, PAGE, CHART, README] = [
  'bench/results.json',
  'docs/performance.md',
  'docs/performance.svg',
  'README.md',
].map((path) => join(CHECKOUT, path))

export const describeMachine = () =>
  [
    `${os.cpus()[0].model.trim()} (${count(os.availableParallelism(), 'core')})`,
    `${Math.round(os.totalmem() / 2 ** 30)} GB`,
    `${os.type()} ${os.arch()}`,
    `Node ${process.versions.node}`,
  ].join(', ')

function fillBlock(file, name, content) {
  const block = new RegExp(`(<!-- bench:${name} -->)[^]*?(<!-- /bench -->)`)
  const text = readFileSync(file, 'utf8')
  if (!block.test(text)) throw new Error(`${file} has no block "bench:${name}".`)
  writeFileSync(
    file,
    text.replace(block, (_, start, end) => [start, content, end].join('\n\n')),
  )
}

function writeHeadlines(results) {
  const leading = results.filter(({ rows }) => rows.some((row) => row.isHeadline))
  if (leading.length === 0) return
  const rows = leading.flatMap((result) => result.rows.filter((row) => row.isHeadline))
  const machines = [...new Set(leading.map(({ machine }) => machine))].join('; ')
  writeFileSync(CHART, chartOf(rows))
  fillBlock(PAGE, 'chart', '![The headline figures of the tables below, as bars](performance.svg)')
  fillBlock(README, 'headlines', `${markdownOf(rows)}\n\nMeasured on ${machines}.`)
}

/** Writes one suite's table. The stored rows of the others let it redraw the chart and the headlines too. */
export function record(suite, rows, suites) {
  const stored = existsSync(RESULTS) ? JSON.parse(readFileSync(RESULTS, 'utf8')) : {}
  const machine = describeMachine()
  stored[suite] = { machine, rows }
  writeFileSync(
    RESULTS,
    JSON.stringify(stored, (_, value) => (typeof value === 'number' ? +value.toFixed(3) : value)),
  )
  fillBlock(PAGE, suite, `${markdownOf(rows)}\n\n\`npm run bench ${suite}\` on ${machine}.`)
  writeHeadlines(suites.flatMap((name) => stored[name] ?? []))
  runNode(CHECKOUT, ['node_modules/oxfmt/bin/oxfmt', RESULTS, PAGE, README])
}

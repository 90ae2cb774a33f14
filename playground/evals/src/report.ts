import type { Result, Run } from './api.ts'

function linesOf({ prompt, answer, judgements }: Result): string[] {
  const objections = judgements.filter(({ pass }) => !pass)
  return [
    `${objections.length === 0 ? 'pass' : 'FAIL'}  ${prompt} -> ${answer}`,
    ...objections.flatMap(({ reason }) => (reason ? `      ${reason}` : [])),
  ]
}

/** It holds no time and no path, so the same run gives the same bytes anywhere. */
export const reportOf = ({ name, identity, results, scores }: Run): string =>
  [
    `${name} (${identity.slice(0, 12)})`,
    '',
    ...results.flatMap(linesOf),
    '',
    ...Object.entries(scores).map(([metric, score]) => `${metric}: ${Number(score.toFixed(3))}`),
  ].join('\n')

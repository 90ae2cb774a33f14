// This stands where a model's SDK would. It works from left to right, so it gets precedence wrong.
const OPERATIONS = new Map<string, (left: number, right: number) => number>([
  ['plus', (left, right) => left + right],
  ['minus', (left, right) => left - right],
  ['times', (left, right) => left * right],
  ['divided by', (left, right) => left / right],
  ['percent of', (left, right) => (left * right) / 100],
])

export function solve(question: string): string {
  const [, first, ...rest] = question.split(/(\d+(?:\.\d+)?)/)
  if (first === undefined) return 'I see no numbers.'
  let total = Number(first)
  for (let at = 0; at + 1 < rest.length; at += 2) {
    const words = rest[at]!.trim()
    const operation = OPERATIONS.get(words)
    if (!operation) return `I don't know "${words}".`
    total = operation(total, Number(rest[at + 1]))
  }
  return `It is ${Number(total.toFixed(4))}.`
}

import { readFile } from 'node:fs/promises'

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec']
const DAY = 24 * 60 * 60 * 1000

/** @param {string} text */
function guessDate(text) {
  const numbers = text.match(/\d+/g)?.map(Number) ?? []
  const year = numbers.find((number) => number > 31)
  const [day, second] = numbers.filter((number) => number !== year)
  const month = MONTHS.findIndex((name) => text.toLowerCase().includes(name)) + 1 || second
  if (!year || !month || !day) return 'unknown'
  return [year, month, day].map((number) => String(number).padStart(2, '0')).join('-')
}

/** @satisfies {import('virtual:plugins').Plugin} */
const plugin = {
  meta: { name: 'evals-dates', namespace: 'dates', apiVersion: 1 },
  datasetSources: {
    written: {
      description: 'Dates as people write them',
      read: async () => JSON.parse(await readFile(new URL('./cases.json', import.meta.url), 'utf8')),
    },
  },
  clients: {
    'day-first': { description: 'A local baseline that takes the first number for the day', complete: guessDate },
  },
  judges: {
    'same-day': {
      description: 'The answer is the expected day, as YYYY-MM-DD',
      judge(answer, expected) {
        const daysOff = Math.abs(Date.parse(/\d{4}-\d\d-\d\d/.exec(answer)?.[0] ?? '') - Date.parse(expected)) / DAY
        if (daysOff === 0) return { pass: true }
        return { pass: false, reason: Number.isNaN(daysOff) ? 'no valid date' : `${daysOff} days from ${expected}` }
      },
    },
  },
  configs: {
    baseline: {
      dataset: { type: 'dates/datasetSources/written' },
      client: { type: 'dates/clients/day-first' },
      judges: [{ type: 'dates/judges/same-day' }],
      metrics: ['accuracy'],
    },
  },
}

export default plugin

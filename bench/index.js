import { styleText, parseArgs } from 'node:util'
import { describeMachine, record } from './harness/page.js'
import { createRace, ONCE } from './harness/race.js'
import { printRows } from './harness/rows.js'
import { createWorkspace } from './harness/workspace.js'

const SUITES = 'check scale eslint bundlers dev edits cli node types start hooks slices discovery link'.split(' ')

const FULL = { rounds: { least: 3, most: 15 }, sizes: { small: 10, large: 1000, huge: 10_000 } }
const QUICK = { rounds: ONCE, sizes: { small: 2, large: 10, huge: 100 } }

function refuse(message) {
  console.error(`${message}\nUsage: npm run bench -- [--quick | --write] [${SUITES.join(' | ')}]…`)
  process.exit(2)
}

function parseCall() {
  try {
    return parseArgs({ allowPositionals: true, options: { quick: { type: 'boolean' }, write: { type: 'boolean' } } })
  } catch (error) {
    return refuse(error.message)
  }
}

const { values: flags, positionals: chosen } = parseCall()
for (const name of chosen) if (!SUITES.includes(name)) refuse(`There is no suite "${name}".`)
if (flags.quick && flags.write) refuse('The figures of --quick mean nothing, so they cannot be written.')

const { rounds, sizes } = flags.quick ? QUICK : FULL
console.log(describeMachine())

for (const name of chosen.length > 0 ? chosen : SUITES) {
  console.log(styleText('bold', `\n${name}`))
  const began = Date.now()
  const { createProject, remove } = createWorkspace()
  try {
    const { default: suite } = await import(`./suites/${name}.js`)
    const rows = []
    for await (const row of suite({ sizes, race: createRace(rounds), createProject })) rows.push(row)
    printRows(rows)
    if (flags.write) record(name, rows, SUITES)
  } catch (error) {
    console.error(error)
    process.exitCode = 1
  } finally {
    remove()
  }
  console.log(styleText('dim', `${Math.round((Date.now() - began) / 1000)} s`))
}

import { writeSync } from 'node:fs'

/** Hands the harness figures that were taken inside the process. */
export const report = (figures) => writeSync(3, `${JSON.stringify(figures)}\n`)

export const printAnswer = (answer) => console.log(JSON.stringify(answer))

export const rowsOf = ({ commands, panels }) =>
  [...commands.list(), ...panels.list()].map(({ id, data }) => ({ id, data }))

/** What a host does first: it lists everything, and runs one command. */
export async function use(tables, id) {
  const extensions = rowsOf(tables)
  const command = await tables.commands.load(id)
  return { extensions, outcome: await command.run([{ title: 'Monday', text: 'a draft', tags: [], editedAt: 1 }]) }
}

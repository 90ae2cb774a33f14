import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Plugin } from 'virtual:plugins'
import type { Agent } from '../api.ts'

let todos: { text: string; done: boolean }[] = []

const fileIn = ({ state }: Agent): string => join(state, 'todos.json')

const listing = (): string =>
  todos.map(({ text, done }, index) => `${index + 1}. [${done ? 'x' : ' '}] ${text}`).join('\n') || 'Nothing to do.'

/** Each change is saved at once and whole, so the list outlives a crash as well as a teardown. */
function save(agent: Agent): string {
  writeFileSync(`${fileIn(agent)}.new`, JSON.stringify(todos, null, 2))
  renameSync(`${fileIn(agent)}.new`, fileIn(agent))
  return listing()
}

export default {
  meta: { name: 'todos', namespace: 'todos', version: '1.0.0', apiVersion: 1, lazy: true },
  tools: {
    list_todos: {
      description: 'Show the to-do list.',
      inputSchema: { type: 'object' },
      permission: 'todos',
      mutating: false,
      execute: listing,
    },
    add_todo: {
      description: 'Add an item to the to-do list.',
      inputSchema: { type: 'object', properties: { text: { type: 'string', minLength: 1 } }, required: ['text'] },
      permission: 'todos',
      mutating: true,
      execute({ text }: { text: string }, { api }) {
        todos.push({ text, done: false })
        return save(api)
      },
    },
    finish_todo: {
      description: 'Mark an item as done, by its number.',
      inputSchema: { type: 'object', properties: { number: { type: 'integer' } }, required: ['number'] },
      permission: 'todos',
      mutating: true,
      execute({ number }: { number: number }, { api }) {
        const todo = todos[number - 1]
        if (!todo) throw new RangeError(`there is no item ${number}`)
        todo.done = true
        return save(api)
      },
    },
  },
  setup({ api }) {
    todos = existsSync(fileIn(api)) ? JSON.parse(readFileSync(fileIn(api), 'utf8')) : []
  },
  teardown() {
    todos = []
  },
  health: () => ({ ok: true, message: `${todos.filter(({ done }) => !done).length} of ${todos.length} items open` }),
} satisfies Plugin

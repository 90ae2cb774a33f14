import type { Plugin } from 'virtual:plugins'
import type { Editor, Passage } from '../api.ts'
import { h } from '../dom.ts'

const TASK = /^\s*- \[([ x])\] (.*)/

/** A line becomes a task, and a task is ticked or unticked. */
function advance(line: string): string {
  if (!TASK.test(line)) return line.replace(/^(\s*)(?:- )?/, '$1- [ ] ')
  return line.replace(/\[[ x]\]/, (box) => (box === '[x]' ? '[ ]' : '[x]'))
}

const toggle = (editor: Editor, lines: Passage): void =>
  editor.replace(lines, lines.text.split('\n').map(advance).join('\n'))

export default {
  meta: {
    name: 'tasks',
    namespace: 'tasks',
    version: '1.0.0',
    apiVersion: 1,
    description: 'Checklists that can be ticked.',
  },
  commands: {
    toggle: {
      title: 'Add or tick a task',
      shortcut: 'Mod+Enter',
      reveals: 'tasks/panels/list',
      run: ({ api }) => toggle(api, api.selectedLines()),
    },
  },
  panels: {
    list: {
      title: 'Tasks',
      icon: 'M5 4h14a1 1 0 0 1 1 1v14a1 1 0 0 1-1 1H5a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1M8 12l3 3 5-6',
      render({ api }) {
        const tasks = api.lines().flatMap((line) => {
          const [, box, title] = TASK.exec(line.text) ?? []
          return title === undefined ? [] : { line, title: title.replace(/[*`]/g, ''), checked: box === 'x' }
        })
        const done = tasks.filter(({ checked }) => checked).length
        return h(
          'div',
          { className: 'rows' },
          h('p', {}, `${done} of ${tasks.length} done`),
          h('progress', { max: tasks.length || 1, value: done }),
          ...tasks.map(({ line, title, checked }) =>
            h('label', {}, h('input', { type: 'checkbox', checked, onchange: () => toggle(api, line) }), title),
          ),
        )
      },
    },
  },
} satisfies Plugin

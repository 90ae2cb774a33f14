import { find, h } from '../dom.ts'
import { actions, type Action } from './actions.ts'
import { labelOf } from './shortcuts.ts'

const dialog = find<HTMLDialogElement>('#palette')
const input = find<HTMLInputElement>('#palette input')
const list = find('#matches')

let matches: Action[] = []
let chosen = 0

function run(action: Action): void {
  dialog.close()
  action.run()
}

function choose(index: number): void {
  chosen = (index + matches.length) % matches.length
  for (const [at, option] of [...list.children].entries()) option.ariaSelected = String(at === chosen)
  list.children[chosen]?.scrollIntoView({ block: 'nearest' })
  input.setAttribute('aria-activedescendant', `match-${chosen}`)
}

function search(): void {
  const words = input.value.toLowerCase().split(' ')
  matches = actions().filter(({ title, plugin }) =>
    words.every((word) => `${title} ${plugin}`.toLowerCase().includes(word)),
  )
  const options = matches.map((action, index) =>
    h(
      'li',
      { id: `match-${index}`, role: 'option', onclick: () => run(action), onpointermove: () => choose(index) },
      h('span', {}, action.title),
      h('small', {}, action.plugin),
      action.shortcut && h('kbd', {}, labelOf(action.shortcut)),
    ),
  )
  list.replaceChildren(...options)
  choose(0)
}

export function openPalette(): void {
  input.value = ''
  dialog.showModal()
  search()
}

input.oninput = search
input.onkeydown = (event) => {
  const action = matches[chosen]
  if (event.key === 'ArrowDown') choose(chosen + 1)
  else if (event.key === 'ArrowUp') choose(chosen - 1)
  else if (event.key === 'Enter' && action) run(action)
  else return
  event.preventDefault()
  event.stopPropagation()
}

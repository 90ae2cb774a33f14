import { find, h } from './dom.ts'
import { recall, remember } from './storage.ts'
import welcome from './welcome.txt?raw'

export const textarea = find<HTMLTextAreaElement>('#text')

let notes = recall('texts', [welcome])
let current = Math.min(recall('current', 0), notes.length - 1)

function drawList(): void {
  const buttons = notes.map((text, index) => {
    const [title = 'Untitled', start = ''] = text.match(/[\p{L}\p{N}].*/gu) ?? []
    const properties = { ariaCurrent: String(index === current), onclick: () => open(index) }
    return h('button', properties, h('strong', {}, title), h('small', {}, start.replace(/[*_`]/g, '')))
  })
  find('#notes').replaceChildren(...buttons)
}

export function open(index = current): void {
  current = index
  textarea.value = notes[index] ??= ''
  textarea.focus()
  textarea.dispatchEvent(new Event('input'))
}

export function createNote(text = ''): void {
  notes.unshift(text)
  open(0)
}

export function deleteNote(): void {
  notes.splice(current, 1)
  open(Math.max(current - 1, 0))
}

textarea.addEventListener('input', () => {
  notes[current] = textarea.value
  remember('texts', notes)
  remember('current', current)
  drawList()
})

// Another tab has saved. Without this, the next edit here would write over its work.
addEventListener('storage', () => {
  notes = recall('texts', notes)
  current = Math.min(recall('current', 0), notes.length - 1)
  textarea.value = notes[current]!
  drawList()
})

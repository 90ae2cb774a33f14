import { createPicture } from './picture.ts'
import { createTable } from './table.ts'

// This folder is the page's script. It is inlined as one file, so it may import values from nowhere else.

export function start(): void {
  const input = document.querySelector<HTMLInputElement>('search input')
  if (!input) return

  const searchFor = (text: string): void => {
    input.value = text
    update()
  }
  const views = Array.from(document.querySelectorAll('section'), (section) =>
    section.querySelector('table')
      ? createTable(section)
      : section.querySelector('.graph') && createPicture(section, searchFor),
  )
  const update = (): void => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean)
    for (const show of views) show?.(words)
  }

  input.addEventListener('input', update)
  document.querySelector('fieldset')?.addEventListener('change', update)
  document.addEventListener('keydown', (event) => {
    if (event.key === 'Escape') searchFor('')
    if (event.key !== '/' || event.target === input || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    input.select()
  })
  update()
}

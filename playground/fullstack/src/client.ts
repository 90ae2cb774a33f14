import { panels } from 'virtual:plugins'

async function send(card: HTMLElement, form?: Record<string, string>): Promise<boolean> {
  const response = await fetch(`/api/${card.id}`, form && { method: 'POST', body: new URLSearchParams(form) })
  const body = await response.json()
  card.querySelector('[role=alert]')!.textContent = response.ok ? '' : body
  if (!response.ok) return false
  const items = body.map((textContent: string) => Object.assign(document.createElement('li'), { textContent }))
  card.querySelector('ul')!.replaceChildren(...items)
  return true
}

for (const { id, data } of panels) {
  const card = document.getElementById(data.route)!
  panels.load(id).then((panel) => panel.mount(card, (form) => send(card, form)), reportError)
}

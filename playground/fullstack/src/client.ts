import { host, panels } from 'virtual:plugins'

async function send(card: HTMLElement, form?: Record<string, string>): Promise<boolean> {
  const response = await fetch(`/api/${card.id}`, form && { method: 'POST', body: new URLSearchParams(form) })
  const body = await response.json()
  card.querySelector('[role=alert]')!.textContent = response.ok ? '' : body
  if (!response.ok) return false
  const items = body.map((textContent: string) => Object.assign(document.createElement('li'), { textContent }))
  card.querySelector('ul')!.replaceChildren(...items)
  return true
}

async function mountPanels(): Promise<void> {
  const loaded = await Promise.all(panels.list().map((entry) => entry.load()))
  for (const controls of document.querySelectorAll('footer')) controls.replaceChildren()
  for (const panel of loaded) {
    const card = document.getElementById(panel.route)
    if (card) panel.mount(card.querySelector('footer')!, (form) => send(card, form))
  }
}

// It fires once the host has started, and again when the dev server swaps a plugin.
host.subscribe(() => void mountPanels().catch(reportError))
host.start().catch(reportError)

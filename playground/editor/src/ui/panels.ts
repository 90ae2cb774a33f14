import { host, panels } from 'virtual:plugins'
import { find, h } from '../dom.ts'
import { recall, remember } from '../storage.ts'
import { report } from './toast.ts'

const SVG = 'http://www.w3.org/2000/svg'
const section = find('#panel')

// It may name a panel whose plugin has since been switched off or removed.
let shown = recall('panel', '')

function iconOf(outline: string): SVGElement {
  const svg = document.createElementNS(SVG, 'svg')
  svg.setAttribute('viewBox', '0 0 24 24')
  svg.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', outline)
  return svg
}

export function drawRail(): void {
  const buttons = panels.list().map(({ id, data }) => {
    const onclick = () => showPanel(id === shown ? '' : id)
    return h('button', { value: id, title: data.title, ariaLabel: data.title, onclick }, iconOf(data.icon))
  })
  find('#rail').replaceChildren(...buttons)
}

export function drawPanel(): void {
  for (const button of find('#rail').querySelectorAll('button')) button.ariaPressed = String(button.value === shown)
  section.hidden = !panels.has(shown)
  if (!panels.has(shown)) return
  const { id, plugin, data } = panels.get(shown)
  panels
    .load(id)
    .then((panel) => {
      if (id === shown) section.replaceChildren(h('header', {}, data.title), panel.render(host.context(plugin)))
    })
    .catch(report)
}

export function showPanel(id: string): void {
  remember('panel', (shown = id))
  drawPanel()
}

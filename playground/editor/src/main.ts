import { host } from 'virtual:plugins'
import { find } from './dom.ts'
import { editor } from './editor.ts'
import { open, textarea } from './notebook.ts'
import { actions } from './ui/actions.ts'
import { openPalette } from './ui/palette.ts'
import { drawPanel, drawRail } from './ui/panels.ts'
import { openSettings, restoreSettings } from './ui/settings.ts'
import { labelOf, shortcutOf } from './ui/shortcuts.ts'
import { report } from './ui/toast.ts'

const PALETTE_SHORTCUT = 'Mod+K'

function onKey(event: KeyboardEvent): void {
  if (document.querySelector('dialog[open]')) return
  const pressed = shortcutOf(event)
  const run = pressed === PALETTE_SHORTCUT ? openPalette : actions().find(({ shortcut }) => shortcut === pressed)?.run
  if (!run) return
  event.preventDefault()
  run()
}

function draw(): void {
  drawRail()
  drawPanel()
}

async function start(): Promise<void> {
  open()
  await host.start({ api: editor, onError: report })
  await restoreSettings()

  // It fires when a plugin is switched on or off, gets new options, or is swapped by the dev server.
  host.subscribe(draw)
  draw()

  addEventListener('keydown', onKey)
  textarea.addEventListener('input', drawPanel)
  find('#new-note').onclick = () => editor.createNote()
  find('#open-palette').onclick = openPalette
  find('#open-palette kbd').textContent = labelOf(PALETTE_SHORTCUT)
  find('#open-settings').onclick = openSettings
}

start().catch(report)

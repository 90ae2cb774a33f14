const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent)

/** The keys of an event, as a command's `shortcut` writes them. */
export function shortcutOf(event: KeyboardEvent): string {
  // Where the layout or a modifier gives no Latin letter, the key's position stands in for it.
  const key = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace(/^(Key|Digit|Arrow)/, '')
  // Windows reports AltGr, which types letters, as Ctrl and Alt.
  const hasMod = isApple ? event.metaKey : event.ctrlKey && !event.getModifierState('AltGraph')
  return [hasMod && 'Mod', event.altKey && 'Alt', event.shiftKey && 'Shift', key].filter(Boolean).join('+')
}

export const labelOf = (shortcut: string): string => shortcut.replace('Mod', isApple ? '⌘' : 'Ctrl')

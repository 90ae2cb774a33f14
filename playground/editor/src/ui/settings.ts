import { host, plugins } from 'virtual:plugins'
import { find, h } from '../dom.ts'
import { recall, remember } from '../storage.ts'
import { fieldFor, type OptionSchema } from './fields.ts'
import { report } from './toast.ts'

type Listed = ReturnType<typeof plugins.all>[number]

interface Choices {
  readonly enabled?: boolean
  readonly options?: object
}

const saved = new Map(recall<[string, Choices][]>('settings', []))

/** One plugin at a time, so that a choice which its schema no longer allows spoils no other. */
export async function restoreSettings(): Promise<void> {
  for (const { name } of plugins.all()) if (saved.has(name)) await host.reload(name, saved.get(name)).catch(report)
}

function cardFor({ name, version, description, enabled, options, optionsSchema }: Listed): HTMLElement {
  const { properties = {} } = (optionsSchema ?? {}) as { properties?: Record<string, OptionSchema> }
  const fields = Object.entries(properties).map(([key, schema]) => {
    const field = fieldFor(schema, options[key], (value) => void change({ options: { [key]: value } }))
    return h('label', {}, schema.title ?? key, field)
  })
  const fieldset = h('fieldset', { disabled: !enabled }, ...fields)
  const toggle = h('input', { type: 'checkbox', role: 'switch', ariaLabel: name, checked: enabled })
  toggle.onchange = () => change({ enabled: toggle.checked })
  const alert = h('p', { role: 'alert' })

  async function change(choices: Choices): Promise<void> {
    try {
      await host.reload(name, choices)
      const before = saved.get(name)
      saved.set(name, { ...before, ...choices, options: { ...before?.options, ...choices.options } })
      remember('settings', [...saved])
      alert.textContent = ''
    } catch (error) {
      // A refused change has left the plugin as it was.
      alert.textContent = (error as Error).message
    }
    toggle.checked = plugins.has(name)
    fieldset.disabled = !toggle.checked
  }

  const heading = h('h3', {}, name, h('small', {}, version), toggle)
  return h('section', { ariaLabel: name }, heading, h('p', {}, description), fieldset, alert)
}

export function openSettings(): void {
  const optional = plugins.all().filter(({ source }) => source !== 'builtin')
  find('#plugins').replaceChildren(...optional.map(cardFor))
  find<HTMLDialogElement>('#settings').showModal()
}

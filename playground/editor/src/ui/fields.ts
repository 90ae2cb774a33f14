import { h } from '../dom.ts'

/** The part of JSON Schema that has a control. */
export interface OptionSchema {
  readonly title?: string
  readonly type?: string
  readonly enum?: readonly string[]
  readonly minimum?: number
  readonly maximum?: number
}

/** The control for one option. It validates nothing: `host.reload` does, against the whole schema. */
export function fieldFor(schema: OptionSchema, value: unknown, change: (value: unknown) => void): HTMLElement {
  if (schema.enum) {
    const choices = schema.enum.map((choice) => h('option', { selected: choice === value }, choice))
    const select = h('select', { onchange: () => change(select.value) }, ...choices)
    return select
  }
  const input = h('input')
  if (schema.type === 'boolean') {
    return Object.assign(input, { type: 'checkbox', checked: value, onchange: () => change(input.checked) })
  }
  if (schema.type === 'integer' || schema.type === 'number') {
    const range = { min: schema.minimum ?? '', max: schema.maximum ?? '' }
    return Object.assign(input, { type: 'number', ...range, value, onchange: () => change(Number(input.value)) })
  }
  return Object.assign(input, { value: value ?? '', onchange: () => change(input.value) })
}

/** A form of one field. It is cleared if `submit` gives true. */
export function textForm(label: string, action: string, submit: (text: string) => Promise<boolean>): HTMLElement {
  const form = document.createElement('form')
  const input = Object.assign(document.createElement('input'), { ariaLabel: label, placeholder: label })
  form.append(input, Object.assign(document.createElement('button'), { textContent: action }))
  form.onsubmit = async (event) => {
    event.preventDefault()
    if (await submit(input.value)) form.reset()
  }
  return form
}

type Child = Node | string | false | undefined

/** Makes an element. A child that is a string stays text. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties)
  element.append(...children.filter((child) => child !== false && child !== undefined))
  return element
}

export const find = <Found extends HTMLElement>(selector: string): Found => document.querySelector<Found>(selector)!

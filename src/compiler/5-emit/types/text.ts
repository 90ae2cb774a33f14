import type { Json } from '../../../shared/json.ts'

/** The type of exactly this value. It is the only way that a user's text gets into a d.ts. */
export const literal = (value: Json): string =>
  JSON.stringify(value).replace(/[\u2028\u2029]/g, (separator) => `\\u${separator.charCodeAt(0).toString(16)}`)

export const indent = (text: string): string => text.replace(/^(?=.)/gm, '  ')

export function member(key: string, type: string, isOptional = false): string {
  const name = /^[a-z_$][\w$]*$/i.test(key) ? key : literal(key)
  return `${name}${isOptional ? '?' : ''}:${type.startsWith('\n') ? '' : ' '}${type}`
}

export const block = (members: readonly string[]): string =>
  members.length === 0 ? '{}' : `{\n${indent(members.join('\n'))}\n}`

/** One to a line, so that adding a plugin makes a small diff. */
export const oneOf = (names: readonly string[]): string =>
  names.length === 0 ? 'never' : names.map((name) => `\n  | ${literal(name)}`).join('')

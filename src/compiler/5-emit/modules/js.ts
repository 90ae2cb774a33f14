const UNSAFE = /[\\'\n\r\u2028\u2029\ud800-\udfff]|<(?=[/!])/g

const escaped = (unit: string): string =>
  unit === '\\' || unit === "'" ? `\\${unit}` : `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`

/** The escaper for JavaScript. Single quotes spare JSON its backslashes, and the result is safe in a `<script>`. */
export const literal = (text: string): string => `'${text.replace(UNSAFE, escaped)}'`

/** Lets a bundler drop a call whose result is unused. */
export const PURE = '/* @__PURE__ */'

/** Engines parse JSON faster than the same data as code, and in JSON `__proto__` is a key like any other. */
export const parsed = (value: unknown): string => `${PURE} JSON.parse(${literal(JSON.stringify(value))})`

export const importOf = (what: string, specifier: string): string => `import ${what} from ${literal(specifier)}`

export const loaderOf = (specifier: string): string => `() => import(${literal(specifier)})`

export const listOf = (items: readonly string[]): string => `[${items.join(', ')}]`

/** The keys are ours, and the values are code. */
export function objectOf(members: Readonly<Record<string, string | false | undefined>>): string {
  const given = Object.entries(members).filter(([, code]) => code)
  return `{\n${given.map(([key, code]) => `  ${key}: ${code},\n`).join('')}}`
}

export const moduleOf = (...lines: readonly (string | false)[]): string => `${lines.filter(Boolean).join('\n')}\n`

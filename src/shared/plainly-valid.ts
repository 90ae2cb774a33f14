import type { JsonSchema } from '../contract/json-schema.ts'
import { isRecord } from './json.ts'

type Test = (value: any) => boolean

const TYPES = new Map<unknown, Test>([
  ['string', (value) => typeof value === 'string'],
  ['boolean', (value) => typeof value === 'boolean'],
  ['number', Number.isFinite],
  ['integer', Number.isInteger],
  ['null', (value) => value === null],
  ['array', Array.isArray],
  ['object', isRecord],
])

const NOTES = new Set(['$schema', '$comment', 'title', 'description', 'default', 'examples', 'deprecated'])

function testOf(keyword: string, limit: any, schema: Readonly<Record<string, any>>): Test {
  switch (keyword) {
    case 'type':
      return TYPES.get(limit) ?? (() => false)
    case 'const':
      return (value) => value === limit
    case 'enum':
      return (value) => Array.isArray(limit) && limit.includes(value)
    case 'minimum':
      return (value) => typeof value !== 'number' || value >= limit
    case 'maximum':
      return (value) => typeof value !== 'number' || value <= limit
    case 'minLength':
      // A character is one unit or two.
      return (value) => typeof value !== 'string' || value.length >= 2 * limit - 1
    case 'maxLength':
      return (value) => typeof value !== 'string' || value.length <= limit
    case 'minItems':
      return (value) => !Array.isArray(value) || value.length >= limit
    case 'pattern': {
      const pattern = new RegExp(limit, 'u')
      return (value) => typeof value !== 'string' || pattern.test(value)
    }
    case 'required':
      return (value) => !isRecord(value) || limit.every((key: string) => Object.hasOwn(value, key))
    case 'items': {
      const test = plainlyValid(limit)
      return (value) => !Array.isArray(value) || value.every(test)
    }
    case 'properties': {
      const tests = Object.keys(limit).map((key) => ({ key, test: plainlyValid(limit[key]) }))
      return (value) => !isRecord(value) || tests.every(({ key, test }) => !(key in value) || test(value[key]))
    }
    case 'additionalProperties': {
      const test = plainlyValid(limit)
      const named = new Set(Object.keys(schema.properties ?? {}))
      return (value) => !isRecord(value) || Object.keys(value).every((key) => named.has(key) || test(value[key]))
    }
    default:
      return () => false
  }
}

/**
 * A compile validates tens of thousands of values, nearly all of them valid and against simple schemas. This accepts
 * those several times as fast as the full validator. `false` only means that the full validator must decide.
 */
export function plainlyValid(schema: JsonSchema): Test {
  if (!isRecord(schema)) return () => schema === true
  const keywords = Object.entries(schema).filter(([keyword]) => !NOTES.has(keyword))
  const tests = keywords.map(([keyword, limit]) => testOf(keyword, limit, schema))
  return (value) => tests.every((test) => test(value))
}

import type { OutputUnit } from '@cfworker/json-schema'

const typeName = (type: string): string => (type === 'null' ? type : `${/^[aeiou]/.test(type) ? 'an' : 'a'} ${type}`)

/** What follows a value's name. `limit` is what the schema has for the keyword that failed. */
export function messageFor({ keyword, params, error }: OutputUnit, limit: any): string {
  const bound = keyword.startsWith('min') ? 'at least' : 'at most'
  const amount = (one: string, many = `${one}s`): string => `must have ${bound} ${limit} ${limit === 1 ? one : many}`
  // In draft 4, a flag beside a bound makes it exclusive.
  switch (params?.exclusive ? keyword.replace('m', 'exclusiveM') : keyword) {
    case 'type':
      return `must be ${[limit].flat().map(typeName).join(' or ')}`
    case 'const':
      return `must be ${JSON.stringify(limit)}`
    case 'enum':
      return `must be one of ${limit.map((each: unknown) => JSON.stringify(each)).join(', ')}`
    case 'minimum':
    case 'maximum':
      return `must be ${bound} ${limit}`
    case 'exclusiveMinimum':
      return `must be above ${limit}`
    case 'exclusiveMaximum':
      return `must be below ${limit}`
    case 'multipleOf':
      return `must be a multiple of ${limit}`
    case 'minLength':
    case 'maxLength':
      return amount('character')
    case 'minItems':
    case 'maxItems':
      return amount('item')
    case 'minProperties':
    case 'maxProperties':
      return amount('key')
    case 'uniqueItems':
      return 'must not hold an item twice'
    case 'pattern':
      return `must match /${limit}/`
    case 'format':
      return `must have the format ${JSON.stringify(limit)}`
    case 'required':
      return 'is required'
    case 'false':
    case 'not':
      return 'is not allowed'
    case 'anyOf':
    case 'oneOf':
      return params?.matches
        ? `must have just one of the forms that the schema allows, but fits ${params.matches as number}`
        : 'must have one of the forms that the schema allows'
    default:
      return `doesn't fit the schema (${error.replace(/\.$/, '').replace(/^Instance/, 'it')})`
  }
}

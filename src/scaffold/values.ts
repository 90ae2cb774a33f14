import { isDeepStrictEqual } from 'node:util'
import type { StandardSchemaV1 } from '@standard-schema/spec'
import { rule, type Verdict } from '../compiler/3-check/verdicts.ts'
import type { Field } from '../compiler/config.ts'
import { jsonSchemaOf } from '../compiler/json-schema-of.ts'
import type { Json } from '../shared/json.ts'
import { compileJsonSchema } from '../shared/json-schema.ts'
import { whyUnusable } from './broken-schemas.ts'
import { FORMATS, samplesOf } from './schema-samples.ts'
import { spellingsOf } from './spellings.ts'

type DataField = Field & { readonly role: 'data' }

const MAX_DEPTH = 5

export interface Wishes {
  /** What to make strings from. */
  readonly text: string
  /** Another extension's value, which is all that tells the type of a field with no schema. */
  readonly like?: Json
  /** The values that a `unique` field already has. */
  readonly taken: readonly Json[]
}

const ask = async (schema: StandardSchemaV1, value: Json): Promise<Verdict> =>
  JSON.parse(await rule(schema, JSON.stringify(value)))

/** A value that the field accepts, or nothing if none was found. */
export async function sampleValue(field: DataField, wishes: Wishes): Promise<Json | undefined> {
  const { standardSchema, jsonSchema = true } = field
  const check = compileJsonSchema(jsonSchema)
  for await (const candidate of candidatesFor(field, wishes)) {
    // A refinement is not in the JSON Schema, so a Standard Schema has the last word.
    const { value, issues }: Verdict = standardSchema ? await ask(standardSchema, candidate) : check(candidate)
    if (!issues && !wishes.taken.some((each) => isDeepStrictEqual(each, value))) return candidate
  }
  return undefined
}

async function* candidatesFor(field: DataField, { text, like }: Wishes): AsyncGenerator<Json> {
  const schema = jsonSchemaOf(field, 'input')
  if (schema === true && like !== undefined && typeof like !== 'string') {
    yield like
    yield* samplesOf({ type: Array.isArray(like) ? 'array' : typeof like }, text)
  }
  // A sound Standard Schema may offer a JSON Schema that is not, as with a pattern that lacks the u flag.
  yield* samplesOf(schema === undefined || whyUnusable(schema) ? true : schema, text)
  const probed = field.standardSchema && (await probe(field.standardSchema, text))
  if (probed !== undefined) yield probed
}

const quotedIn = (message: string): string[] => Array.from(message.matchAll(/"([^"]*)"/g), ([, inside = '']) => inside)

/** Builds a value from a schema's complaints alone: their paths give the keys, and their messages often name a value. */
function probe(schema: StandardSchemaV1, text: string): Promise<Json | undefined> {
  const plain = [text, ...spellingsOf(text), ...Array.from(FORMATS.values(), (make) => make(1)), 1, 0, 100, false, true]

  /** `within` puts a value in its place in the whole. */
  async function find(path: readonly PropertyKey[], within: (value: Json) => Json): Promise<Json | undefined> {
    const guesses = new Set<Json>([...plain, {}, [], [null], null])
    for (const guess of guesses) {
      const { issues: all = [] } = await ask(schema, within(guess))
      const issues = all.filter((issue) => path.every((key, at) => issue.path[at] === key))
      const own = issues.filter((issue) => issue.path.length === path.length)
      if (guess === text) for (const named of own.flatMap(({ message }) => quotedIn(message))) guesses.add(named)
      if (own.length > 0 || (issues.length > 0 && path.length === MAX_DEPTH)) continue
      const filled = await fill(guess, new Set(issues.flatMap((issue) => issue.path[path.length] ?? [])), path, within)
      if (filled !== undefined) return filled
    }
    return undefined
  }

  async function fill(
    start: Json,
    keys: ReadonlySet<PropertyKey>,
    path: readonly PropertyKey[],
    within: (value: Json) => Json,
  ) {
    let value = start
    for (const key of keys) {
      const withMember = (member: Json): Json => Object.assign(structuredClone(Object(value)), { [key]: member })
      const member = await find([...path, key], (each) => within(withMember(each)))
      if (member === undefined) return undefined
      value = withMember(member)
    }
    return value
  }

  return find([], (value) => value)
}

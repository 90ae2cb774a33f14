import type { StandardSchemaV1 } from '@standard-schema/spec'
import { type Json, notJsonAt } from '../../shared/json.ts'
import { keyPath, messageOf } from '../../shared/text.ts'
import { allFieldsOf, type Contract } from '../config.ts'

export interface Issue {
  readonly path: readonly (string | number)[]
  /** It goes on from the value's name: `must be an integer`. */
  readonly message: string
}

export interface Verdict {
  readonly value?: Json
  readonly issues?: readonly Issue[]
}

/** A Standard Schema's place in the contract, and its input as JSON (`''` for none), with the verdict as JSON. */
export type Ruling = readonly [schema: number, input: string, verdict: string]

/** The contract's Standard Schemas, in an order that is the same in each process. */
export const standardSchemasOf = (contract: Contract): StandardSchemaV1[] =>
  allFieldsOf(contract).flatMap((field) => (field.role === 'data' && field.standardSchema) || [])

function verdictOf(result: StandardSchemaV1.Result<unknown>): Verdict {
  if (result.issues) {
    const keyOf = (step: PropertyKey | StandardSchemaV1.PathSegment): PropertyKey =>
      typeof step === 'object' ? step.key : step
    const pathOf = ({ path = [] }: StandardSchemaV1.Issue) =>
      Array.from(path, keyOf).map((key) => (typeof key === 'number' ? key : String(key)))
    return {
      issues: Array.from(result.issues, (issue) => ({
        path: pathOf(issue),
        message: `fails its schema: ${issue.message}`,
      })),
    }
  }
  const path = result.value === undefined ? undefined : notJsonAt(result.value)
  if (!path) return { value: result.value as Json }
  return {
    issues: [
      {
        path: [],
        message: `is turned by its schema into something that is not JSON${path.length > 0 ? ` at ${keyPath(path)}` : ''}`,
      },
    ],
  }
}

const thrown = (error: unknown): Verdict => ({
  issues: [{ path: [], message: `made its schema throw: ${messageOf(error)}` }],
})

/** The verdict as JSON. */
export function rule(schema: StandardSchemaV1, input: string): string | Promise<string> {
  try {
    const result = schema['~standard'].validate(input === '' ? undefined : JSON.parse(input))
    return 'then' in result
      ? result.then(verdictOf).catch(thrown).then(JSON.stringify)
      : JSON.stringify(verdictOf(result))
  } catch (error) {
    return JSON.stringify(thrown(error))
  }
}

/**
 * Asks Standard Schemas for one plugin. They are host code, which no cache can see into, so each ruling is kept to be
 * asked again. One that takes time counts as a pass for now: wait for `pending`, then check again.
 */
export class Verdicts {
  readonly pending: Promise<unknown>[] = []
  readonly #rulings = new Map<string, Ruling>()
  readonly #schemas: readonly StandardSchemaV1[]

  constructor(schemas: readonly StandardSchemaV1[]) {
    this.#schemas = schemas
  }

  get rulings(): Ruling[] {
    return [...this.#rulings.values()]
  }

  of(schema: StandardSchemaV1, value: Json | undefined): Verdict {
    const index = this.#schemas.indexOf(schema)
    const input = JSON.stringify(value) ?? ''
    const key = `${index} ${input}`
    const keep = (verdict: string) => this.#rulings.set(key, [index, input, verdict])
    const verdict = this.#rulings.get(key)?.[2] ?? rule(schema, input)
    if (typeof verdict !== 'string') {
      this.pending.push(verdict.then(keep))
      return { value }
    }
    keep(verdict)
    return JSON.parse(verdict)
  }
}

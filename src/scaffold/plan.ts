import type { Contract } from '../compiler/config.ts'
import type { Model } from '../compiler/model.ts'
import { idOf } from '../compiler/names.ts'
import type { Json } from '../shared/json.ts'
import { quote } from '../shared/text.ts'
import { type RefField, type Sample, sampleOf } from './sample.ts'

function refTo(id: string | undefined, { many, at }: RefField): Json {
  const steps = at?.split('.') ?? []
  const one = steps.reduceRight<Json>((inner, step) => (step === '*' ? [inner] : { [step]: inner }), id ?? '')
  if (!many) return one
  return id ? [one] : []
}

/** One sample for each kind that plugins may add to, with its refs filled in. */
export async function planSamples(namespace: string, contract: Contract, model: Model | undefined): Promise<Sample[]> {
  const entriesOf = (kind: string) => model?.tables.get(kind) ?? []
  const kinds = [...contract.kinds.values()].filter(({ builtinOnly }) => !builtinOnly)
  const samples = await Promise.all(kinds.map((kind) => sampleOf(kind, namespace, entriesOf(kind.name))))
  const standing = new Map(samples.filter(({ obstacle }) => !obstacle).map((each) => [each.kind.name, each]))

  // Another plugin's id would tie this one to it, but a built-in is always there.
  function targetIn(kind: string): string | undefined {
    const own = standing.get(kind)
    if (own) return idOf(own.kind, namespace, own.name)
    return entriesOf(kind).find(({ plugin }) => plugin.source === 'builtin')?.id
  }

  function looseRefIn({ refs }: Sample): string | undefined {
    const [key, ref] = [...refs].find(([, { kind, many }]) => !many && !targetIn(kind)) ?? []
    return ref && `${quote(key)} needs an id in ${quote(ref.kind)}, and there is none`
  }

  // A sample that falls takes with it those that refer to it.
  for (let fallen; (fallen = [...standing.values()].find(looseRefIn));) standing.delete(fallen.kind.name)

  return samples.map((sample) => {
    if (!(sample.body instanceof Map)) return sample
    const body = new Map(sample.body)
    for (const [key, field] of sample.refs) body.set(key, { data: refTo(targetIn(field.kind), field) })
    return { ...sample, body, obstacle: sample.obstacle ?? looseRefIn(sample) }
  })
}

import type { Config, Fields } from '../../compiler/config.ts'
import { isRecord } from '../../shared/json.ts'
import { suggest } from '../../shared/suggest.ts'
import { NAME_THE_SIDE } from '../../diagnostics/catalogue/config.ts'
import { quote } from '../../shared/text.ts'
import { CONTRACT_RULES, side } from './contract-rules.ts'
import {
  type Fault,
  flag,
  json,
  listOf,
  mapOf,
  mustBe,
  objectOf,
  oneOf,
  type Rule,
  text,
  textOr,
  when,
} from './rules.ts'

const options: Rule = (value, path) => (isRecord(value) ? json(value, path) : mustBe('an object', value, path))
const folders = listOf(textOr(objectOf({ path: text, optional: flag, acknowledge: flag }, ['path'])))

export const locationRule = objectOf({ config: text, root: text, side })

export const configRule = objectOf(
  {
    ...CONTRACT_RULES,
    root: text,
    dirs: folders,
    plugins: listOf(textOr(objectOf({ from: text, enabled: flag, options }, ['from']))),
    packages: flag,
    after: folders,
    disable: mapOf(listOf(text)),
    options: mapOf(options),
    acknowledge: flag,
    split: oneOf('plugin', 'kind', 'extension'),
    side,
    define: mapOf(json),
    alias: mapOf(text),
    conditions: listOf(text),
    dts: when('true, false or a path that ends in .d.ts', (value) =>
      typeof value === 'string' ? /\.d\.[cm]?ts$/.test(value) : typeof value === 'boolean',
    ),
    id: when(
      'a specifier such as "virtual:themes"',
      (value) => typeof value === 'string' && /^[\w@#~$][\w@:./-]*\w$/.test(value),
    ),
  },
  ['apiVersion', 'kinds'],
)

/** What no key shows by itself. */
export function crossCheck({ contract, disable, side: chosenSide, coversBothSides }: Config): Fault[] {
  const faults: Fault[] = []
  const { kinds, events, configs } = contract

  function needKind(name: string, path: Fault['path']): void {
    if (kinds.has(name)) return
    const nearest = suggest(name, kinds.keys())
    const hint = nearest ? `Did you mean ${quote(nearest)}?` : `The kinds are: ${[...kinds.keys()].join(', ')}.`
    faults.push({ path, complaint: `names ${quote(name)}, which is not a kind`, hint })
  }

  function checkFields(fields: Fields, path: Fault['path']): void {
    for (const [name, field] of fields) if (field.role === 'ref') needKind(field.kind, [...path, name])
  }

  const byLowerCase = new Map<string, string>()
  for (const { name, shape, flat, collisions } of kinds.values()) {
    const path = ['kinds', name]
    if (shape.type === 'fields') checkFields(shape.fields, [...path, 'shape'])
    if (collisions === 'replace' && !flat) {
      const hint = "Add `flat: true`, or use 'override'."
      faults.push({ path: [...path, 'collisions'], complaint: "can be 'replace' only in a flat kind", hint })
    }
    const twin = byLowerCase.get(name.toLowerCase())
    if (twin) faults.push({ path, complaint: `differs from ${quote(twin)} only by case`, hint: 'Choose another name.' })
    byLowerCase.set(name.toLowerCase(), name)
  }
  if (configs) {
    checkFields(configs.shape, ['configs', 'shape'])
    checkFields(configs.manifest, ['configs', 'manifest'])
    for (const name of configs.manifest.keys()) {
      if (configs.shape.has(name))
        faults.push({ path: ['configs', 'manifest', name], complaint: 'is in configs.shape too' })
    }
  }
  for (const kind of disable.ids.keys()) needKind(kind, ['disable', kind])

  const oneSided = [...kinds.values(), ...events.values()].find(({ only }) => only)
  if (oneSided && !chosenSide && !coversBothSides) {
    const complaint = `is unclear for this build, and ${quote(oneSided.name)} is ${oneSided.only}-only`
    faults.push({ path: ['side'], complaint, hint: NAME_THE_SIDE })
  }
  return faults
}

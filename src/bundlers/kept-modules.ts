import type { Builder, Request } from '../project/build.ts'
import { writeTypes } from '../project/write.ts'
import type { Supply } from './supply.ts'

/** What a bundler was given by an earlier process, whose build a new one would only repeat. */
export interface KeptModules {
  readonly id: string
  /** By specifier. One that the app didn't import then is missing. */
  readonly code: ReadonlyMap<string, string>
}

/** No generated text holds one, so nothing needs escaping. */
const SEPARATOR = '\0'

export async function keepModules(builder: Builder, request: Request, supply: Supply): Promise<void> {
  const { build, id, replaced, served } = supply
  // Warnings and slices have to come from a compile.
  if (!build.ok || build.diagnostics.length > 0 || replaced.size > 0) return
  const { dts = '' } = build.config
  const parts = [id, dts, dts && (await build.types()), ...[...served].flat()]
  builder.remember(request, Buffer.from(parts.join(SEPARATOR)))
}

/** It sees to the d.ts, as a compile would. */
export async function recallModules(builder: Builder, request: Request): Promise<KeptModules | undefined> {
  const [id, dts, types = '', ...rest] = (await builder.recall(request))?.toString().split(SEPARATOR) ?? []
  if (id === undefined) return undefined
  if (dts) writeTypes(dts, types)
  const code = new Map<string, string>()
  for (let index = 0; index < rest.length; index += 2) code.set(rest[index]!, rest[index + 1]!)
  return { id, code }
}

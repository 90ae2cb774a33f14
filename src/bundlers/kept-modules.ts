import type { AskBundler, Builder, Request } from '../project/build.ts'
import { writeTypes } from '../project/write.ts'
import type { Supply } from './supply.ts'

/** What a bundler was given by an earlier process, whose build a new one would only repeat. */
export interface KeptModules {
  readonly id: string
  /** By specifier. One that the app didn't import then is missing. As bytes, they burden no garbage collection. */
  readonly code: ReadonlyMap<string, Buffer>
  /** Whether the bundler still resolves as it did then, which no record of the disk can tell. */
  holds(ask: AskBundler): Promise<boolean>
}

/** No generated text holds one, so nothing needs escaping. */
const SEPARATOR = '\0'

function partsOf(bytes: Buffer): Buffer[] {
  const parts: Buffer[] = []
  let start = 0
  for (let end; (end = bytes.indexOf(SEPARATOR, start)) >= 0; start = end + 1) parts.push(bytes.subarray(start, end))
  return [...parts, bytes.subarray(start)]
}

export async function keepModules(builder: Builder, request: Request, supply: Supply): Promise<void> {
  await builder.save()
  const { build, id, replaced, served } = supply
  // Warnings and slices have to come from a compile.
  if (!build.ok || build.diagnostics.length > 0 || replaced.size > 0) return
  const { dts = '' } = build.config
  const parts = [id, dts, dts && (await build.types()), JSON.stringify(build.importsByName()), ...[...served].flat()]
  builder.remember(request, Buffer.from(parts.join(SEPARATOR)))
}

/** It sees to the d.ts, as a compile would. */
export async function recallModules(builder: Builder, request: Request): Promise<KeptModules | undefined> {
  const answer = await builder.recall(request)
  if (!answer) return undefined
  const [id, dts, types, imports, ...rest] = partsOf(answer)
  if (dts?.length) writeTypes(String(dts), String(types))
  const code = new Map<string, Buffer>()
  for (let index = 0; index < rest.length; index += 2) code.set(String(rest[index]), rest[index + 1]!)
  return { id: String(id), code, holds: (ask) => builder.agrees(ask, JSON.parse(String(imports))) }
}

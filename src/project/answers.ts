import { standardSchemasOf } from '../compiler/3-check/verdicts.ts'
import type { Config } from '../compiler/config.ts'
import type { Request } from './build.ts'
import { readFromCache, writeToCache } from './cache-folder.ts'
import { cacheFileOf, stampOf } from './cache-keys.ts'

/** What commands made of a compile. Each holds for one whole config, and for the record with one checksum. */
export interface Answers {
  read(request: Request, checksum: number): Buffer | undefined
  write(request: Request, checksum: number, answer: Uint8Array): void
}

export function answersFor(config: Config, home: string): Answers {
  const placeOf = ({ name, details }: Request, checksum: number) =>
    [cacheFileOf(config, name), stampOf(config, home, checksum, details)] as const
  return {
    read: (request, checksum) => readFromCache(...placeOf(request, checksum)),
    write(request, checksum, answer) {
      // A Standard Schema may rule otherwise next time.
      if (standardSchemasOf(config.contract).length === 0) writeToCache(...placeOf(request, checksum), answer)
    },
  }
}

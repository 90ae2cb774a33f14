import { isDeepStrictEqual } from 'node:util'
import { clients, configs, datasetSources, judges, metrics, resultStores, type Config } from 'virtual:plugins'
import { z } from 'zod'
import { Case, Judgement, type Result, type Run } from './api.ts'

function needed<Key extends keyof Config & string>(config: Config, key: Key): NonNullable<Config[Key]> {
  const value = config[key]
  if (!value) throw new Error(`The manifest has no "${key}", and extends nothing that has.`)
  return value
}

async function attempt({ prompt, expected }: Case, config: Config): Promise<Result> {
  const client = needed(config, 'client')
  const answer = await clients.invoke(client.type, 'complete', [prompt, client], {
    returns: z.string(),
    timeout: 60_000,
  })
  const judgements = needed(config, 'judges').map((judge) =>
    judges.invoke(judge.type, 'judge', [answer, expected, judge], { returns: Judgement }),
  )
  return { prompt, expected, answer, judgements: await Promise.all(judgements) }
}

/** The identity covers the manifest and all that it extends. A dataset can change under the same manifest. */
function isCurrent(saved: Run, identity: string, cases: readonly Case[]): boolean {
  const asked = saved.results.map(({ prompt, expected }) => ({ prompt, expected }))
  return saved.identity === identity && isDeepStrictEqual(asked, cases)
}

export async function evaluate(manifest: unknown, isFresh: boolean): Promise<{ run: Run; wasSaved: boolean }> {
  const { config, identity } = await configs.resolve(manifest)
  const { name, store = { type: 'json' } } = config
  const dataset = needed(config, 'dataset')
  const cases = await datasetSources.invoke(dataset.type, 'read', [dataset], { returns: z.array(Case).min(1) })

  const saved = isFresh ? undefined : await resultStores.invoke(store.type, 'read', [name, store])
  if (saved && isCurrent(saved, identity, cases)) return { run: saved, wasSaved: true }

  const results: Result[] = []
  for (const each of cases) results.push(await attempt(each, config))
  const scores: Record<string, number> = {}
  for (const id of needed(config, 'metrics')) {
    scores[id] = await metrics.invoke(id, undefined, [results], { returns: z.number() })
  }
  const run = { name, identity, results, scores }
  await resultStores.invoke(store.type, 'write', [run, store])
  return { run, wasSaved: false }
}

import { data, defineConfig, fn, ref } from 'unplugin-registry'
import { z } from 'zod'
import type { Case, Judgement, Result, Run, Settings } from './src/api.ts'

export default defineConfig({
  name: 'evals',
  apiVersion: 1,
  builtins: ['./src/builtins/files.ts', './src/builtins/scoring.ts'],
  kinds: {
    datasetSources: {
      shape: { description: data(z.string()), read: fn<(settings: Settings) => Case[] | Promise<Case[]>>() },
    },
    clients: {
      shape: {
        description: data(z.string()),
        complete: fn<(prompt: string, settings: Settings) => string | Promise<string>>(),
      },
    },
    judges: {
      shape: {
        description: data(z.string()),
        judge: fn<(answer: string, expected: string, settings: Settings) => Judgement>(),
      },
      conformance: './src/conformance/judges.ts',
    },
    metrics: { shape: fn<(results: readonly Result[]) => number>(), conformance: './src/conformance/metrics.ts' },
    resultStores: {
      shape: {
        description: data(z.string()),
        read: fn<(name: string, settings: Settings) => Promise<Run | undefined>>(),
        write: fn<(run: Run, settings: Settings) => Promise<void>>(),
      },
    },
  },
  configs: {
    shape: {
      dataset: ref('datasetSources', { at: 'type' }),
      client: ref('clients', { at: 'type' }),
      judges: ref('judges', { many: true, at: 'type' }),
      metrics: ref('metrics', { many: true }),
    },
    manifest: {
      name: data(z.string().regex(/^[\w-]+$/)),
      store: ref('resultStores', { at: 'type', optional: true }),
    },
  },
  // A plugin's judge is loaded without its client's driver, though one file holds both.
  split: 'kind',
})

import { existsSync } from 'node:fs'
import { mkdir, rename, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { Plugin } from 'virtual:plugins'
import type { Settings } from '../api.ts'
import { parseJson, readJson, readText } from '../json.ts'

const fileFor = (name: string, { folder = '.state' }: Settings): string => join(folder, `${name}.json`)

export default {
  meta: { name: 'files' },
  datasetSources: {
    jsonl: {
      description: 'A case on each line of the file at "path"',
      async read({ path }) {
        const lines = (await readText(path)).split('\n')
        return lines.flatMap((line, index) => (line.trim() ? [parseJson(line, `${path}:${index + 1}`)] : []))
      },
    },
  },
  clients: {
    recorded: {
      description: 'Replays the answers in the file at "path"',
      async complete(prompt, { path }) {
        const answer = new Map<string, string>(Object.entries(await readJson(path))).get(prompt)
        if (answer === undefined) throw new Error(`${path} has no answer to "${prompt}"`)
        return answer
      },
    },
  },
  resultStores: {
    json: {
      description: 'A JSON file for each run, in "folder"',
      read: async (name, settings) =>
        existsSync(fileFor(name, settings)) ? readJson(fileFor(name, settings)) : undefined,
      async write(run, settings) {
        const file = fileFor(run.name, settings)
        await mkdir(dirname(file), { recursive: true })
        await writeFile(`${file}.new`, JSON.stringify(run, null, 2))
        await rename(`${file}.new`, file)
      },
    },
  },
} satisfies Plugin

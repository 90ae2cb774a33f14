import type { Files } from '../../shared/files.ts'
import { folderOf, nameOf, packageNameOf } from '../../shared/paths.ts'
import type { Candidate, PluginModule } from '../model.ts'

/** Only ever used to spare errors that follow from this plugin's own, and to let it be disabled. */
export function guessNames({ file, specifier }: Candidate, files: Files): NonNullable<PluginModule['partial']> {
  const content = files.read(file)
  const text = content.type === 'text' ? content.text : ''
  const meta = text.slice(Math.max(text.search(/\bmeta\b/), 0))
  const written = (key: string): string | undefined =>
    new RegExp(`\\b${key}["']?\\s*:\\s*["'\`]([^"'\`]+)`).exec(meta)?.[1]
  const stem = nameOf(file).replace(/\.\w+$/, '')
  const names = [
    written('name'),
    specifier ? packageNameOf(specifier) : stem === 'index' ? nameOf(folderOf(file)) : stem,
  ]
  return { names: names.filter((name) => name !== undefined), namespace: written('namespace') }
}

/** Stands in for a module that is no plugin at all. */
export const stubOf = (candidate: Candidate, files: Files, origin = candidate.file): PluginModule => ({
  isBroken: true,
  partial: guessNames(candidate, files),
  origin,
  exportForm: 'default',
  isFactory: false,
  extensions: [],
  hooks: [],
  configs: [],
  lifecycle: [],
  elsewhere: [],
  staysOnServer: false,
  files: [],
})

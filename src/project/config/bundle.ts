import { pathToFileURL } from 'node:url'
import type { BuildFailure, Loader, Location, Plugin } from 'esbuild'
import { extname, resolve } from 'pathe'
import type { Files, Span } from '../../shared/files.ts'
import { folderOf, isScript } from '../../shared/paths.ts'
import { messageOf } from '../../shared/text.ts'
import { loadEsbuild } from '../esbuild.ts'
import type { Question } from '../questions.ts'
import type { Failure } from './import.ts'
import type { Bundle } from './kept-bundle.ts'

const INSTALLED_SCRIPT = /\/node_modules\/.*\.[cm]?js$/

/** The bundle has no place on the disk, so each module is told its own. */
const PLACES = {
  __filename: '__place.file',
  __dirname: '__place.folder',
  'import.meta.filename': '__place.file',
  'import.meta.dirname': '__place.folder',
  'import.meta.url': '__place.url',
}

const throughFiles = (entry: string, files: Files, questions: Question[]): Plugin => ({
  name: 'host-module',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path, importer, kind }) => {
      if (kind === 'entry-point') return { path: entry }
      const by = kind === 'require-call' ? 'require' : 'import'
      questions.push([by, resolve(importer), path])
      const found = files.resolve(path, resolve(importer), by)
      if (found.type === 'missing') return undefined
      if (found.type === 'builtin') return { path: `node:${found.name}`, external: true }
      if (!INSTALLED_SCRIPT.test(found.file)) return { path: found.file }
      questions.push(['read', found.file])
      return { path: by === 'import' ? pathToFileURL(found.file).href : found.file, external: true }
    })
    bundler.onLoad({ filter: /./, namespace: 'file' }, ({ path }) => {
      const file = resolve(path)
      questions.push(['read', file])
      const content = files.read(file)
      if (content.type !== 'text' || !(isScript(file) || file.endsWith('.json'))) return undefined
      const loader = extname(file).replace(/^\.[cm]?/, '') as Loader
      const needsPlace = loader !== 'json' && Object.keys(PLACES).some((name) => content.text.includes(name))
      const place = JSON.stringify({ file, folder: folderOf(file), url: pathToFileURL(file).href })
      return {
        loader,
        contents: needsPlace ? `const __place = ${place};${content.text.replace(/^#!/, '//')}` : content.text,
      }
    })
  },
})

function spanOf(
  { file: path, line, column, length, lineText }: Location,
  folder: string,
  files: Files,
): Span | undefined {
  const file = resolve(folder, path)
  const content = files.read(file)
  if (content.type !== 'text') return undefined
  const linesAbove = content.text.split('\n', line - 1).reduce((sum, text) => sum + text.length + 1, 0)
  const start = linesAbove + Buffer.from(lineText).subarray(0, column).toString().length
  return { file, start, end: start + length }
}

/** Installed packages stay outside the bundle, and load as they are. */
export async function bundle(file: string, files: Files): Promise<Bundle | Failure> {
  const folder = folderOf(file)
  const questions: Question[] = []
  try {
    const { outputFiles, metafile } = await loadEsbuild().build({
      entryPoints: [file],
      absWorkingDir: folder,
      bundle: true,
      write: false,
      metafile: true,
      format: 'esm',
      platform: 'node',
      target: `node${process.versions.node}`,
      logLevel: 'silent',
      define: PLACES,
      banner: { js: `const require = process.getBuiltinModule('module').createRequire(${JSON.stringify(file)});` },
      plugins: [throughFiles(file, files, questions)],
    })
    // For an import of a template, esbuild lists folders by itself.
    const hasGlob = Object.values(metafile.inputs).some(({ imports }) => imports.some(({ path }) => path.includes('*')))
    return { code: outputFiles[0]?.text ?? '', questions: hasGlob ? undefined : questions }
  } catch (error) {
    const first = (error as Partial<BuildFailure> | undefined)?.errors?.[0]
    if (!first?.text) return { error: messageOf(error) }
    return { error: first.text, at: first.location ? spanOf(first.location, folder, files) : undefined }
  }
}

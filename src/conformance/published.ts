import picomatch from 'picomatch'
import type { Files, Package } from '../shared/files.ts'
import { fromRoot, inFolder } from '../shared/paths.ts'

/** Whether the last pattern that matches a path, or a folder above it, is one without a `!`. */
function isListed(patterns: readonly string[], path: string, isAnchored: boolean): boolean {
  const last = patterns.findLast((pattern) => {
    const glob = pattern.replace(/^!/, '').replace(/\/$/, '')
    const placed = isAnchored || glob.includes('/') ? glob.replace(/^\.?\//, '') : `**/${glob}`
    return placed === '.' || (placed !== '' && picomatch.isMatch(path, [placed, `${placed}/**`], { dot: true }))
  })
  return last !== undefined && !last.startsWith('!')
}

/** Gives what keeps a file out of the tarball, by npm's rules: `files`, or else the ignore file at the top. */
export function omissionsOf({ folder, manifest }: Package, files: Files): (file: string) => string | undefined {
  const always = ['package.json', manifest.main].map((path) => String(path).replace(/^\.\//, ''))
  const ignoreFile = ['.npmignore', '.gitignore']
    .map((name) => ({ name, content: files.read(inFolder(folder, name)) }))
    .find(({ content }) => content.type === 'text')
  const lines = ignoreFile?.content.type === 'text' ? ignoreFile.content.text.split('\n') : []
  const ignored = lines.map((line) => line.trim()).filter((line) => line !== '' && !line.startsWith('#'))

  return (file) => {
    const path = fromRoot(folder, file)
    if (always.includes(path)) return undefined
    if (Array.isArray(manifest.files)) return isListed(manifest.files.map(String), path, true) ? undefined : '"files"'
    return isListed(ignored, path, false) ? ignoreFile?.name : undefined
  }
}

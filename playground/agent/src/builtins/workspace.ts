import { existsSync } from 'node:fs'
import { lstat, readdir, readFile, realpath, writeFile } from 'node:fs/promises'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import type { Plugin } from 'virtual:plugins'
import type { Agent } from '../api.ts'

const path = { type: 'string', description: 'Relative to the workspace' }

/** Links are followed first, so that none leads out of the workspace. */
async function locate({ workspace }: Agent, name: string): Promise<string> {
  const wanted = resolve(workspace, name)
  const isThere = await lstat(wanted).catch(() => false)
  const real = isThere ? await realpath(wanted) : join(await realpath(dirname(wanted)), basename(wanted))
  const way = relative(await realpath(workspace), real)
  if (way.split(sep)[0] === '..' || isAbsolute(way)) throw new Error(`${name} is outside the workspace`)
  return real
}

export default {
  meta: { name: 'workspace' },
  tools: {
    list_files: {
      description: 'List the files in a folder. The name of a folder ends in a slash.',
      inputSchema: { type: 'object', properties: { path } },
      permission: 'files',
      mutating: false,
      async execute({ path = '.' }: { path?: string }, { api }) {
        const entries = await readdir(await locate(api, path), { withFileTypes: true })
        const names = entries.map((entry) => entry.name + (entry.isDirectory() ? '/' : ''))
        return names.sort().join('\n')
      },
    },
    read_file: {
      description: 'Read a text file.',
      inputSchema: { type: 'object', properties: { path }, required: ['path'] },
      permission: 'files',
      mutating: false,
      execute: async ({ path }: { path: string }, { api }) => readFile(await locate(api, path), 'utf8'),
    },
    write_file: {
      description: 'Make or replace a text file.',
      inputSchema: { type: 'object', properties: { path, text: { type: 'string' } }, required: ['path', 'text'] },
      permission: 'files',
      mutating: true,
      async execute({ path, text }: { path: string; text: string }, { api }) {
        await writeFile(await locate(api, path), text)
        return `Wrote ${path}.`
      },
    },
  },
  teardown() {},
  health: ({ api }) =>
    existsSync(api.workspace)
      ? { ok: true, message: 'The workspace is there' }
      : { ok: false, message: 'No workspace' },
} satisfies Plugin

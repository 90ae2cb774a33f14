import { readFile } from 'node:fs/promises'
import type { Plugin } from 'virtual:plugins'

async function sectionsOf(file: string): Promise<Map<string, string>> {
  const sections = (await readFile(file, 'utf8')).split(/^#+ /m).slice(1)
  return new Map(sections.map((section) => [section.split('\n')[0]!.trim(), section.replace(/.*/, '').trim()]))
}

async function read(file: string, heading: string): Promise<string> {
  const text = (await sectionsOf(file)).get(heading)
  if (text === undefined) throw new Error(`${file} has no section "${heading}"`)
  return text
}

export default {
  meta: { name: 'sections', namespace: 'sections', version: '1.0.0', apiVersion: 1 },
  providers: {
    markdown: {
      description: 'The sections of one Markdown file',
      list: async (file) => [...(await sectionsOf(file)).keys()],
      size: async (file, heading) => Buffer.byteLength(await read(file, heading)),
      read,
    },
  },
} satisfies Plugin

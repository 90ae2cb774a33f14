import type { Plugin } from 'virtual:plugins'
import { edgesFromScripts } from './_scripts.ts'

const ASSET = /new URL\(\s*(['"`])(.+?)\1,\s*import\.meta\.url\s*\)/g

/** What a template fills in could be anything, so it becomes a wildcard. */
const globsIn = (text: string): string[] =>
  [...text.matchAll(ASSET)].map((match) => match[2]!.replace(/\$\{.*?\}/g, '*'))

export default {
  meta: { name: 'assets', namespace: 'assets', version: '1.0.0', apiVersion: 1 },
  edgeProviders: {
    urls: {
      description: 'A module needs the files that it names with new URL(…, import.meta.url)',
      capabilities: { deterministic: true, deletedFiles: true },
      edges: (project) => edgesFromScripts(project, globsIn),
    },
  },
} satisfies Plugin

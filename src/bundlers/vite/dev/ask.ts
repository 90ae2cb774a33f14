import { matchesGlob } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { DevEnvironment } from 'vite'
import type { AskBundler, Destination, ImportByName } from '../../../project/build.ts'
import { isAliased } from '../../../project/questions.ts'
import { packageNameOf } from '../../../shared/paths.ts'
import { NAME } from '../../ids.ts'

/** As a scan, it gets a package's own file, and has nothing prebundled. `custom` keeps registries from waiting for each other. */
const AS_QUESTION = { scan: true, custom: { [NAME]: true } }

/** Vite settles this as it rewrites a module's imports, before any plugin is asked, and doesn't export its rule. */
async function externalFileOf(environment: DevEnvironment, { specifier, importer }: ImportByName) {
  const { consumer, resolve } = environment.config
  if (consumer !== 'server' || !/^[\w@][^:]*$/.test(specifier) || isAliased(specifier, resolve.alias)) return undefined
  const { external, noExternal } = resolve
  const name = packageNameOf(specifier)
  const isListed = external !== true && (external.includes(specifier) || external.includes(name))
  const inlines = (rule: string | RegExp | true): boolean =>
    rule === true || (typeof rule === 'string' ? matchesGlob(name, rule) : name.search(rule) >= 0)
  if (!isListed && [noExternal || []].flat().some(inlines)) return undefined

  const fetched = await environment.fetchModule(specifier, importer).catch(() => undefined)
  const url = fetched && 'externalize' in fetched ? fetched.externalize : ''
  const isExternal = url.startsWith('file:') && (isListed || external === true || url.includes('/node_modules/'))
  return isExternal ? fileURLToPath(url) : undefined
}

async function destinationOf(environment: DevEnvironment, each: ImportByName): Promise<Destination | undefined> {
  // Vite runs no CommonJS itself.
  if (each.by === 'require') return undefined
  const file = await externalFileOf(environment, each)
  if (file) return { type: 'external', id: file, by: 'import' }
  const found = await environment.pluginContainer.resolveId(each.specifier, each.importer, AS_QUESTION)
  if (!found) return undefined
  return found.external ? { type: 'external', id: found.id, by: 'import' } : { type: 'bundled', id: found.id }
}

/** It keeps its answers, so that an edit asks only about new imports. Make another once one may lead elsewhere. */
export function askDevServer(environment: DevEnvironment): AskBundler {
  const answers = new Map<string, Promise<Destination | undefined>>()
  return (each) => answers.getOrInsertComputed(each.key, () => destinationOf(environment, each))
}

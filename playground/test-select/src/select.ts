import { existsSync } from 'node:fs'
import picomatch from 'picomatch'
import { edgeProviders, plugins } from 'virtual:plugins'
import { z } from 'zod'
import { Edge, type Project } from './api.ts'

interface CreditedEdge extends Edge {
  readonly plugin: string
}

export interface Selected {
  readonly test: string
  /** The way from the test to a changed file, or a sentence. */
  readonly because: readonly CreditedEdge[] | string
}

/** A provider that fails is an error. Going on without its edges would skip tests that should run. */
async function edgesOf(project: Project): Promise<CreditedEdge[]> {
  const lists = edgeProviders.list().map(async ({ id, plugin }) => {
    const edges = await edgeProviders.invoke(id, 'edges', [project], { returns: z.array(Edge), timeout: 60_000 })
    return edges.map((edge) => ({ ...edge, plugin }))
  })
  return (await Promise.all(lists)).flat()
}

/** Why the edges can't be trusted with this change, if they can't. */
function doubtAbout(file: string): string | undefined {
  const owner = plugins.list().find(({ files }) => files?.includes(file))
  if (owner) return `${file} is part of the plugin "${owner.name}"`
  const isDeleted = !existsSync(file)
  if (file === 'registry.config.ts' || (isDeleted && file.startsWith('src/plugins/')))
    return `${file} changes the plugins`
  const blind = isDeleted && edgeProviders.list().find(({ capabilities }) => !capabilities.deletedFiles)
  return blind ? `${file} is deleted, and "${blind.id}" can't see deleted files` : undefined
}

export async function select(project: Project, tests: string[], changed: string[]): Promise<Selected[]> {
  const edges = (await edgesOf(project)).map((edge) => ({ edge, leadsTo: picomatch(edge.to) }))
  const doubt = changed.map(doubtAbout).find(Boolean)
  if (doubt) return tests.map((test) => ({ test, because: doubt }))

  // A Map's iterator visits what is added on the way, so this finds the shortest way to each file.
  const ways = new Map(changed.map((file): [string, CreditedEdge[]] => [file, []]))
  for (const [file, way] of ways) {
    for (const { edge, leadsTo } of edges) {
      if (!ways.has(edge.from) && leadsTo(file)) ways.set(edge.from, [{ ...edge, to: file }, ...way])
    }
  }
  return tests.flatMap((test) => {
    const way = ways.get(test)
    return way ? { test, because: way.length > 0 ? way : 'changed' } : []
  })
}

import type { GoodBuild } from '../project/build.ts'
import { createFiles } from '../project/files.ts'
import { statOf } from '../project/probes.ts'
import { statPrint } from '../project/questions.ts'
import { installedPlans } from './hooks/install.ts'
import { createPlan, type Plan } from './plan.ts'

/** The plugins' own files, each with the fingerprint of its content. */
export async function sourcesOf({ model, config }: GoodBuild): Promise<Map<string, string>> {
  let files = model.plugins.flatMap(({ module }) => module.files)
  if (!config.listsSources) {
    const list = (await import('../compiler/3-check/sources.ts')).sourceLister(config.root, createFiles(config))
    files = model.plugins.flatMap(({ candidate }) => list(candidate.file))
  }
  return new Map(Array.from(new Set(files), (file) => [file, statPrint(statOf(file))]))
}

/** The plan of a build, as it fits among the registries that this process has loaded. */
export async function planFor(build: GoodBuild): Promise<Plan> {
  const plan = createPlan({ ...build, sources: await sourcesOf(build) })
  if (installedPlans().length === 0) return plan
  const { freshSources } = await import('./fresh.ts')
  const earlier = installedPlans()
  return earlier.find(({ key }) => key === plan.key) ?? { ...plan, fresh: freshSources(plan, earlier) }
}

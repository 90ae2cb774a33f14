import { writeSync } from 'node:fs'
import { normalize as toNative } from 'node:path'
import { resolve } from 'pathe'
import type { Build, GoodBuild } from '../project/build.ts'
import { createBuilder } from '../project/builder.ts'
import { CONFIG_FILES } from '../project/config/load.ts'
import { realPathOf, statOf } from '../project/probes.ts'
import { inFolder, upwardsFrom } from '../shared/paths.ts'
import { importRegistry, install } from './hooks/install.ts'
import { planFor } from './plans.ts'
import { processSurroundings } from './surroundings.ts'

/** A program is often started from elsewhere, by an editor or a service manager, so its own folders count too. */
function findRoot(): string {
  const here = resolve(process.cwd())
  const program = process.argv[1] && realPathOf(process.argv[1])
  const hasConfig = (folder: string): boolean => CONFIG_FILES.some((name) => statOf(inFolder(folder, name)))
  return [here, ...(program ? upwardsFrom(program) : [])].find(hasConfig) ?? here
}

const hasEagerFields = ({ model }: GoodBuild): boolean =>
  model.plugins.some(({ module }) => module.extensions.some(({ eager }) => eager))

/** `node --watch` knows only the modules that have run, unless it is told of more as Node's own loaders tell it. */
async function reportToWatcher(build: Build): Promise<void> {
  if (!process.env.WATCH_REPORT_DEPENDENCIES || !process.send) return
  const files = build.watched().files.map((file) => toNative(file))
  await new Promise((sent) => process.send!({ 'watch:require': files }, sent))
}

/** Makes the registry's id importable by the whole program, or ends the program before it begins. */
export async function register(): Promise<void> {
  const build = await createBuilder(undefined, processSurroundings(findRoot())).build()
  await reportToWatcher(build)
  if (build.diagnostics.length > 0) {
    const color = process.stderr.isTTY && !process.env.NO_COLOR
    const text = `${build.render({ color })}\n`
    // A worker's stream would lose what is written just before it ends.
    if (!process.stderr.fd) writeSync(2, text)
    else await new Promise((written) => process.stderr.write(text, written))
  }
  if (!build.ok) process.exit(1)

  const plan = { ...(await planFor(build)), servesProgram: true }
  const requires = install(plan)
  // `require` can only hand over a registry that has loaded. Eager fields are plugin code, which shouldn't run before
  // the program's own first imports unless it has to.
  if (!hasEagerFields(build) || requires.mayRequire(process.argv[1])) await importRegistry(plan)
}

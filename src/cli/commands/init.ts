import { resolve } from 'pathe'
import { CONFIG_FILES } from '../../project/config/load.ts'
import { createAll, isOccupied } from '../../scaffold/files.ts'
import { remainingSteps, scaffoldProject } from '../../scaffold/project.ts'
import { fromRoot } from '../../shared/paths.ts'
import { printable } from '../../shared/text.ts'
import type { Command } from '../command.ts'
import { buildFor } from '../project.ts'

export default {
  examples: ['init', 'init --root apps/web'],
  async run(call) {
    const { root, flags, terminal } = call
    const named = typeof flags.config === 'string' ? resolve(flags.config) : undefined
    const existing = (named ? [named] : CONFIG_FILES.map((name) => resolve(root, name))).filter(isOccupied)
    const files = new Map(existing.length > 0 ? [] : await scaffoldProject(root, named))
    createAll(files)

    const build = await buildFor(call)
    if (build.ok && build.config.dts && !isOccupied(build.config.dts)) {
      const types = await build.types()
      createAll(new Map([[build.config.dts, types]]))
      files.set(build.config.dts, types)
    }

    const [created = [], kept = []] = [[...files.keys()], existing].map((paths) =>
      paths.map((path) => fromRoot(root, path)),
    )
    const steps = remainingSteps(root, named && fromRoot(root, named))
    if (call.json) terminal.printJson({ created, kept, steps })
    else {
      const done = [
        ...kept.map((path) => `Kept ${printable(path)}, which is there already`),
        ...created.map((path) => `Created ${printable(path)}`),
      ]
      terminal.print([done.join('\n'), ...steps].join('\n\n'))
    }
    return 0
  },
} satisfies Command

import { PLUGIN_NAME } from '../../compiler/names.ts'
import { describe } from '../../project/findings.ts'
import { createAll } from '../../scaffold/files.ts'
import { scaffoldPlugin } from '../../scaffold/plugin.ts'
import { folderOf, fromRoot } from '../../shared/paths.ts'
import { printable, quote } from '../../shared/text.ts'
import { type Command, CONTRACT_FLAG, UsageError } from '../command.ts'
import { buildFor, printFindings } from '../project.ts'

const PACKAGE_NAME = /^(?:@[a-z\d][a-z\d._-]*\/)?[a-z\d][a-z\d._-]*$/

export default {
  positionals: ['<name>'],
  flags: {
    package: { help: 'Write a package that can be published, in a folder of that name' },
    contract: CONTRACT_FLAG,
  },
  examples: ['new search', 'new @acme/search --package --contract some-host/contract'],
  async run(call) {
    const { flags, terminal } = call
    const [name = ''] = call.positionals
    const isPackage = flags.package === true
    if (!(isPackage ? PACKAGE_NAME : PLUGIN_NAME).test(name)) {
      const rule = isPackage ? 'a package: use lower-case letters' : 'a plugin: use letters'
      throw new UsageError(`${quote(name)} can't name ${rule}, digits and "-", and start with a letter or a digit.`)
    }

    // What is already in the table must be avoided on both sides.
    const both = { ...call, side: undefined }
    const build = await buildFor(both)
    const contract = typeof flags.contract === 'string' ? flags.contract : undefined
    const scaffold = build.config && (await scaffoldPlugin({ name, isPackage, contract }, build.config, build.model))
    if (!scaffold || scaffold.problem) {
      printFindings(call, scaffold ? { ...describe([scaffold.problem], build.root), root: build.root } : build)
      return 1
    }
    createAll(scaffold.files)
    if (!isPackage) await buildFor(both, {}, { writesTypes: true })

    const created = Array.from(scaffold.files.keys(), (path) => fromRoot(build.root, path))
    const unfinished = scaffold.samples.flatMap(({ kind, obstacle }) =>
      obstacle ? { kind: kind.name, reason: obstacle } : [],
    )
    if (call.json) {
      terminal.printJson({ created, unfinished, diagnostics: [] })
      return 0
    }
    for (const path of created) terminal.print(`Created ${printable(path)}`)
    for (const { kind, reason } of unfinished)
      terminal.print(printable(`The example for ${quote(kind)} is commented out: ${reason}.`))
    if (isPackage) terminal.print(`\nNext: cd ${folderOf(created[0] ?? '')} && npm install && npm test`)
    return 0
  },
} satisfies Command

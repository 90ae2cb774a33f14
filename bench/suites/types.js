import assert from 'node:assert/strict'
import { join } from 'node:path'
import { generate } from '../generator/index.js'
import { count } from '../harness/rows.js'
import { CHECKOUT, CLI, runNode } from '../harness/run.js'

const TSC = join(CHECKOUT, 'node_modules/typescript/bin/tsc')

const compilerOptions = {
  strict: true,
  noEmit: true,
  allowJs: true,
  allowImportingTsExtensions: true,
  skipLibCheck: true,
  module: 'nodenext',
  lib: ['es2023', 'dom'],
  types: [],
}

const tsconfig = (...files) => JSON.stringify({ compilerOptions, include: ['src/plugins', ...files] })

/** It compiles only where the types know each id, and refuse a wrong one. */
const appUsing = (from, ids) => `import { commands } from '${from}'
${ids.map((id) => `void commands.load('${id}').then((command) => command.run([]))`).join('\n')}
// @ts-expect-error
void commands.load('${ids[0]}-not')\n`

/** The peer: exact ids, inferred from a module that imports every plugin. */
const barrelOf = (names, files) => `import type { Command } from './kit.ts'
${files.map((file, index) => `import _${index} from '../${file}'`).join('\n')}
const all = { ${names.map((name, index) => `'${name}': _${index}`).join(', ')} }
type Names<P> = P extends () => infer R ? Names<R> : P extends { commands: infer C } ? keyof C & string : never
type Id = { [N in keyof typeof all]: \`\${N}/commands/\${Names<(typeof all)[N]>}\` }[keyof typeof all]
export declare const commands: { load(id: Id): Promise<Command> }\n`

export default function* ({ sizes, race, createProject }) {
  for (const size of [sizes.small, sizes.large]) {
    const generated = generate(size)
    const project = createProject(generated)
    const entries = Object.keys(generated.files).filter((file) => !file.endsWith('/steps.ts'))
    const ids = project.firstCommands.slice(0, 100)
    project.write({
      'src/with-registry.ts': appUsing('virtual:plugins', ids),
      'src/with-barrel.ts': appUsing('./barrel.ts', ids),
      'src/barrel.ts': barrelOf(project.names, entries),
      'registry.tsconfig.json': tsconfig('src/with-registry.ts', 'src/virtual-plugins.d.ts'),
      'barrel.tsconfig.json': tsconfig('src/with-barrel.ts'),
    })
    runNode(project.root, [CLI, 'generate'])

    const checking = (name) => ({
      project,
      args: [TSC, '--project', `${name}.tsconfig.json`],
      verify: (stdout) => assert.equal(stdout, ''),
    })
    const { registry, barrel } = race({ registry: checking('registry'), barrel: checking('barrel') })
    const peer = { name: 'ids inferred from imports', value: barrel.wall }
    yield { label: `\`tsc\`, ${count(size, 'plugin')}`, unit: 'ms', value: registry.wall, peer }
  }
}

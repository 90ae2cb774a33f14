import assert from 'node:assert/strict'
import { generate } from '../generator/index.js'
import { building, EXECUTING, listingByRunning } from '../harness/contestants.js'
import { coldAndWarm } from '../harness/race.js'
import { count } from '../harness/rows.js'
import { CLI, runNode } from '../harness/run.js'

const OFFERED = {
  'package.json': '{ "name": "app", "type": "module", "dependencies": { "offered": "1.0.0" } }',
  'node_modules/offered/package.json':
    '{ "name": "offered", "version": "1.0.0", "type": "module", "pluginEntries": { "notes": "." } }',
  'node_modules/offered/index.js': `export default { meta: { name: 'offered', namespace: 'offered', apiVersion: 1 } }`,
}

/** A command is right if `text` is in the file that it `writes`, or else in what it prints. */
const command = (project, args, text, writes) => ({
  project,
  args: [CLI, ...args],
  before: () => writes && project.remove(writes),
  verify: (stdout) => assert.ok((writes ? project.read(writes) : stdout).includes(text), `It lacks "${text}".`),
})

function compilingCommands(project, holding) {
  const { command: id, names, expected } = project
  const generating = {
    project,
    args: [CLI, 'generate', '--out', 'generated'],
    before: () => project.remove('generated'),
    verify() {
      project.write({ 'src/use.js': `import tables from '../generated/index.ts'\nglobalThis.tables = tables` })
      const { args, verify } = building(project, 'esbuild', 'use')
      runNode(project.root, args)
      verify()
    },
  }
  return {
    check: command(project, ['check'], ` ${expected.size} extensions: no errors`),
    explain: command(project, ['explain', id], project.file),
    generate: command(project, ['generate'], names.at(-1), 'src/virtual-plugins.d.ts'),
    'generate --out': generating,
    report: command(project, ['report'], names.at(-1), 'registry-report.html'),
    conform: command(project, ['conform', names[0]], 'on 1 plugin: all passed'),
    acknowledge: command(holding, ['acknowledge', '--yes'], 'offered', 'registry.lock.json'),
  }
}

const otherCommands = (project) => ({
  read: command(project, ['read', project.file], project.expected.get(project.command).title),
  contract: command(project, ['contract'], 'shortcut', 'registry.contract.json'),
  new: command(project, ['new', 'fresh'], 'keywords', 'src/plugins/fresh.js'),
})

export default function* ({ sizes, race, createProject }) {
  for (const size of [sizes.small, sizes.large]) {
    const [project, holding] = [createProject(generate(size)), createProject(generate(size))]
    holding.write(OFFERED)
    const contestants = Object.entries(compilingCommands(project, holding)).map(([name, contestant]) =>
      coldAndWarm(contestant, `\`${name}\`, ${count(size, 'plugin')}, `),
    )
    const { peer, ...results } = race(Object.assign({ peer: listingByRunning(project, 'esbuild') }, ...contestants))
    for (const [label, { wall }] of Object.entries(results)) {
      const row = { label, unit: 'ms', value: wall }
      yield label.startsWith('`check`') ? { ...row, peer: { name: EXECUTING, value: peer.wall } } : row
    }
  }

  const project = createProject(generate(sizes.small))
  const blank = createProject({ files: {} })
  const init = command(blank, ['init'], 'apiVersion', 'registry.config.js')
  const { empty, ...results } = race({
    ...otherCommands(project),
    init: { ...init, before: () => blank.remove('registry.config.js', 'src/plugins') },
    empty: { project, args: ['--print', '1'], verify: (stdout) => assert.equal(stdout.trim(), '1') },
  })
  for (const [name, { wall }] of Object.entries(results)) yield { label: `\`${name}\``, unit: 'ms', value: wall }
  yield { label: 'Node alone, for scale', unit: 'ms', value: empty.wall }
}

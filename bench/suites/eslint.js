import assert from 'node:assert/strict'
import { coldAndWarm, STATES } from '../harness/race.js'
import { count } from '../harness/rows.js'
import { CLI, runNode } from '../harness/run.js'

const PACKAGES = ['eslint-plugin-promise', 'eslint-plugin-regexp', 'eslint-plugin-security']

const files = {
  'registry.config.js': `import { data, fn } from 'unplugin-registry'
export default { apiVersion: 1, acknowledge: false, kinds: { rules: { shape: { meta: data(), create: fn() } } } }`,

  'import.js': `const packages = await Promise.all(process.argv.slice(2).map(async (name) => [name, await import(name)]))
const rows = packages.flatMap(([name, { default: { rules } }]) =>
  Object.entries(rules).map(([rule, { meta }]) => [\`\${name}/rules/\${rule}\`, meta]))
console.log(JSON.stringify(Object.fromEntries(rows)))`,
}

for (const name of PACKAGES) {
  files[`src/plugins/${name}.js`] = `import plugin from '${name}'
export default { meta: { name: '${name}', namespace: '${name}', apiVersion: 1 }, rules: plugin.rules }`
}

export default function* ({ race, createProject }) {
  const project = createProject({ files })
  for (const name of PACKAGES) project.install(name)

  /** Importing the packages is both the peer and the truth: each rule's `meta`, by id. */
  function compare(packages, args, entriesOf, variants) {
    const importing = ['import.js', ...packages]
    const truth = JSON.parse(runNode(project.root, importing).stdout)
    const rules = Object.keys(truth).length
    const verify = (stdout) => assert.deepEqual(Object.fromEntries(entriesOf(JSON.parse(stdout))), truth)
    const results = race({
      ...variants({ project, args: [CLI, ...args, '--json'], verify }),
      peer: { project, args: importing, verify: () => assert.ok(rules > 0) },
    })
    return { results, rules: count(rules, 'rule'), peer: { name: '`import()`', value: results.peer.wall } }
  }

  const listed = ({ extensions }) => extensions.map(({ id, data }) => [id, data.meta])
  const all = compare(PACKAGES, ['list'], listed, coldAndWarm)
  for (const state of STATES) {
    const label = `List the ${all.rules} of ${count(PACKAGES.length, 'ESLint plugin')}, ${state}`
    yield { label, unit: 'ms', value: all.results[state].wall, peer: all.peer, isHeadline: state === 'cold' }
  }

  for (const name of PACKAGES) {
    const read = (rules) => Object.entries(rules).map(([rule, { meta }]) => [`${name}/rules/${rule}`, meta])
    const { results, rules, peer } = compare([name], ['read', name, 'rules'], read, (ours) => ({ ours }))
    yield { label: `\`read ${name}\`, ${rules}`, unit: 'ms', value: results.ours.wall, peer }
  }
}

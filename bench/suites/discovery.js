import { generate } from '../generator/index.js'
import { listing } from '../harness/contestants.js'
import { coldAndWarm, STATES } from '../harness/race.js'

const json = (value) => JSON.stringify(value, null, 2)

const manifestOf = (name) => ({
  name,
  version: '3.1.4',
  description: 'An ordinary dependency',
  license: 'MIT',
  type: 'module',
  exports: { '.': { types: './index.d.ts', default: './index.js' } },
  scripts: { build: 'tsc', test: 'node --test' },
  devDependencies: Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`build-tool-${index}`, '^1.2.3'])),
})

/** The last dependency offers a plugin, so the table is right only if discovery got that far. */
function withDependencies(plugins, count) {
  const generated = generate(plugins, { config: { acknowledge: false } })
  const { files, expected } = generated
  const names = [...Array.from({ length: count }, (_, index) => `library-${index}`), 'offered']
  const dependencies = Object.fromEntries(names.map((name) => [name, '^3.0.0']))
  files['package.json'] = json({ name: 'app', type: 'module', dependencies })
  for (const name of names) files[`node_modules/${name}/package.json`] = json(manifestOf(name))
  files['node_modules/offered/package.json'] = json({ ...manifestOf('offered'), pluginEntries: { notes: '.' } })
  files['node_modules/offered/index.js'] = `export default {
  meta: { name: 'offered', namespace: 'offered', apiVersion: 1 },
  panels: { extra: { title: 'Extra', side: 'left', render: () => '' } },
}`
  expected.set('offered/panels/extra', { title: 'Extra', side: 'left' })
  return generated
}

export default function* ({ sizes, race, createProject }) {
  const count = 2 * sizes.large
  const results = race({
    ...coldAndWarm(listing(createProject(withDependencies(sizes.small, 0))), 'none '),
    ...coldAndWarm(listing(createProject(withDependencies(sizes.small, count))), 'many '),
  })
  for (const state of STATES) {
    yield {
      label: `Time added by ${count.toLocaleString('en')} direct dependencies, ${state}`,
      unit: 'ms',
      value: results[`many ${state}`].wall - results[`none ${state}`].wall,
      limit: { name: 'a fixed budget', value: 100 },
    }
  }
}

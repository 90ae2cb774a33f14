import assert from 'node:assert/strict'
import { generate } from '../generator/index.js'
import { listing } from '../harness/contestants.js'
import { coldAndWarm } from '../harness/race.js'
import { count } from '../harness/rows.js'
import { program, runNode } from '../harness/run.js'

export default function* ({ sizes: { large }, race, createProject }) {
  const project = createProject(generate(large))
  const { cold } = race({ cold: coldAndWarm(listing(project)).cold })

  const { stdout, figures } = runNode(project.root, ['--expose-gc', program('edits.js'), project.file, String(large)])
  assert.equal(JSON.parse(stdout).served, large)

  yield {
    label: `The registry's share of an edit, ${count(large, 'plugin')}`,
    unit: 'ms',
    value: figures.edit,
    limit: { name: '1/20 of a cold `list`', value: cold.wall / 20 },
  }
  yield {
    label: `Heap after ${count(large, 'edit')}`,
    unit: 'MB',
    value: figures.lateHeap,
    limit: { name: `1.05 × that after ${count(large / 10, 'edit')}`, value: 1.05 * figures.earlyHeap },
  }
}

import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'
import configs from '../../rolldown.config.js'
import { lazyDeserializer } from '../../scripts/lazy-deserializer.js'
import { generate } from '../generator/index.js'
import { count } from '../harness/rows.js'
import { CHECKOUT, program } from '../harness/run.js'

/** Inside the checkout, where the bundle finds the package's dependencies. */
const INTERNALS = join(CHECKOUT, 'bench/.internals')

export default async function* ({ sizes: { large, huge }, race, createProject }) {
  const project = createProject(generate(1, { commands: 10 }))
  const perPlugin = project.expected.size

  function linking(extensions) {
    const plugins = Math.ceil(extensions / perPlugin)
    return {
      project,
      args: [program('link.js'), INTERNALS, String(plugins)],
      verify: (stdout) => assert.deepEqual(JSON.parse(stdout), { problems: 0, extensions: plugins * perPlugin }),
    }
  }

  try {
    // The package exports no way to link alone.
    const input = { builder: './src/project/builder.ts', link: './src/compiler/4-link/index.ts' }
    await build({ ...configs[0], input, plugins: [lazyDeserializer()], output: { dir: INTERNALS } })

    const sizes = [large, huge, 10 * huge]
    const results = race(Object.fromEntries(sizes.map((size) => [size, linking(size)])))
    for (const size of sizes) {
      const tenth = results[size / 10]
      const limit = tenth && { name: '10 × that at a tenth of the size', value: 10 * tenth.link }
      yield { label: `Link ${count(size, 'extension')}`, unit: 'ms', value: results[size].link, limit }
    }
  } finally {
    rmSync(INTERNALS, { recursive: true, force: true })
  }
}

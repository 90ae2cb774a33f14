import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { bundle, BUNDLERS } from '../support/bundlers.ts'
import { CHECKOUT, configFile, createProject, pluginFile } from '../support/project.ts'
import { HELLO, mainFile } from './projects.ts'

const SPIES = JSON.stringify(pathToFileURL(join(CHECKOUT, 'fixtures/bundlers/spies.js')))

// webpack is all JavaScript, and has no filters.
test.each(BUNDLERS.filter((bundler) => bundler !== 'webpack'))(
  "in %s, neither the app's modules nor whole plugins reach our hooks",
  async (bundler) => {
    const project = createProject({
      ...configFile(),
      ...pluginFile('whole', HELLO),
      'src/other.js': 'export default 1',
      ...mainFile(
        `import other from './other.js'\nimport { commands } from 'virtual:plugins'`,
        'console.log(other, commands)',
      ),
    })
    const { status, output } = await bundle(project, bundler, {
      plugins: `(await import(${SPIES})).${bundler}(registry())`,
    })
    expect(status, output).toBe(0)
    expect(output).toContain('reached')
    expect(output).not.toMatch(/reached.*(other|main|whole)\.js/)
  },
)

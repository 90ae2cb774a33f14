import { describe, expect, test } from 'vitest'
import { bundleAndRun, BUNDLERS } from '../support/bundlers.ts'
import { configFile, createProject, pluginSource } from '../support/project.ts'
import { commonJs, dependingOn, HELLO, mainFile, packageFiles } from './projects.ts'

const ESM = pluginSource('modern', `commands: { count: { title: 'Count', run: () => ++calls + commands.size } }`, {
  above: `import { commands } from 'virtual:plugins'\nlet calls = 0`,
})

describe.each(BUNDLERS)('%s', (bundler) => {
  test.each(['server', 'client'] as const)('bundles installed and linked packages once, for a %s', async (side) => {
    const store = 'node_modules/.pnpm/modern@1.0.0/node_modules/modern'
    const project = createProject({
      ...configFile('kinds: { commands: {} }, acknowledge: false'),
      ...dependingOn('modern', 'linked', 'plain', 'compiled'),
      ...packageFiles(store, 'modern', ESM),
      'node_modules/modern': { link: `../${store}` },
      ...packageFiles('../linked', 'linked', pluginSource('linked', HELLO)),
      'node_modules/linked': { link: '../../linked' },
      ...packageFiles('node_modules/plain', 'plain', commonJs('plain'), { type: 'commonjs' }),
      ...packageFiles('node_modules/compiled', 'compiled', commonJs('compiled', true), { type: 'commonjs' }),
      'src/plugins/own.cjs': commonJs('own', false, `commands: { hello: { run: () => require('../word.cjs') } }`),
      'src/word.cjs': `module.exports = 'required'`,
      ...mainFile(
        `import { commands } from 'virtual:plugins'
        import modern from '${bundler === 'rollup' ? `../${store}/index.js` : 'modern'}'`,
        `modern.commands.count.run()
        for (const { id, load } of commands) console.log(id, (await load()).run())`,
      ),
    })
    expect(await bundleAndRun(project, bundler, { side })).toEqual([
      'own/commands/hello required',
      'compiled/commands/hello hi',
      'linked/commands/hello hi',
      'modern/commands/count 7',
      'plain/commands/hello hi',
    ])
  })
})

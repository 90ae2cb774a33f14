import { describe, expect, test } from 'vitest'
import { builtFiles, bundle, bundleAndRun, type Bundler, BUNDLERS } from '../support/bundlers.ts'
import { configFile, createProject, pluginFile } from '../support/project.ts'

const WHOLE = 'kinds: { commands: {}, db: {} }'
const SIDED = `kinds: { commands: {}, db: { only: 'server' } }`

const sharing = (first: string, second: string) =>
  createProject({
    ...configFile(first),
    'second.config.js': `export default { apiVersion: 1, id: 'virtual:second', dts: false, ${second} }`,
    ...pluginFile('a', `commands: { it: { run: () => 'ran' } }, db: { it: { run: () => 'SECRET' } }`),
    'src/main.js': `import { commands as first } from 'virtual:plugins'
      import { commands as second } from 'virtual:second'
      Promise.all([first, second].map((table) => table.load('a/commands/it')))
        .then((loaded) => console.log(loaded.map(({ run }) => run()).join()))`,
  })

const optionsFor = (bundler: Bundler) => {
  const side = bundler === 'rollup' ? 'side' : ''
  return {
    side: 'client',
    plugins: `registry({ ${side} }), registry({ config: 'second.config.js', ${side} })`,
  } as const
}

describe.each(BUNDLERS)('in %s, two registries that share a plugin', (bundler) => {
  test('work where they cut it alike, or one takes it whole', async () => {
    const alike = sharing(SIDED, SIDED)
    expect(await bundleAndRun(alike, bundler, optionsFor(bundler))).toEqual(['ran,ran'])
    expect(JSON.stringify(builtFiles(alike))).not.toContain('SECRET')
    expect(await bundleAndRun(sharing(WHOLE, `${WHOLE}, split: 'kind'`), bundler, optionsFor(bundler))).toEqual([
      'ran,ran',
    ])
  })

  test.each([
    ['cut it differently', `${WHOLE}, split: 'kind'`, `${WHOLE}, split: 'extension'`],
    ['differ on what a client gets', WHOLE, SIDED],
  ])('fail the build where they %s', async (_, first, second) => {
    const { status, output } = await bundle(sharing(first, second), bundler, optionsFor(bundler))
    expect([status, output]).toEqual([1, expect.stringContaining('both have the plugin "src/plugins/a.js"')])
  })
})

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { bundleAndRun, BUNDLERS } from './support/bundlers.ts'
import { packageTree, problemsOf } from './support/compile.ts'
import { mustRun, npmInstall, pack } from './support/packed.ts'
import { CHECKOUT, configFile, createProject, pluginSource, temporaryFolder, writeTree } from './support/project.ts'

const command = (name: string) =>
  pluginSource(name, `commands: { hello: { title: '${name}', run: () => '${name} ran' } }`)

const INSTALLERS = {
  npm: (root: string) => npmInstall(root),
  pnpm: (root: string) =>
    mustRun(
      root,
      join(CHECKOUT, 'node_modules/.bin/pnpm'),
      'install',
      '--offline',
      '--no-frozen-lockfile',
      '--store-dir',
      temporaryFolder(),
    ),
}

test(
  'ESM, CommonJS and workspace packages work in every bundler, with one lock under npm and pnpm',
  { timeout: 600_000 },
  async () => {
    const sources = temporaryFolder()
    writeTree(sources, {
      ...packageTree('esm', { folder: 'esm', source: command('esm') }),
      ...packageTree('cjs', {
        folder: 'cjs',
        type: 'commonjs',
        source: command('cjs').replace('export default', 'exports.__esModule = true\nexports.default ='),
      }),
    })
    const tarballs = {
      esm: `file:${await pack(join(sources, 'esm'))}`,
      cjs: `file:${await pack(join(sources, 'cjs'))}`,
    }

    const locks = []
    for (const [manager, install] of Object.entries(INSTALLERS)) {
      const dependencies = { ...tarballs, ours: manager === 'pnpm' ? 'workspace:*' : '*' }
      const project = createProject({
        ...configFile(),
        node_modules: null,
        'package.json': JSON.stringify({ name: 'app', type: 'module', workspaces: ['packages/*'], dependencies }),
        'pnpm-workspace.yaml': 'packages: [packages/*]',
        ...packageTree('ours', { folder: 'packages/ours', source: command('ours') }),
        'src/main.js': `import { commands } from 'virtual:plugins'
        for (const entry of commands) console.log(entry.data.title, (await entry.load()).run())`,
      })
      await install(project.root)
      project.write({ 'node_modules/unplugin-registry': { link: CHECKOUT } })

      expect(await problemsOf(project)).toEqual([
        expect.stringMatching(/^not-acknowledged .*\/cjs\//),
        expect.stringMatching(/^not-acknowledged .*\/esm\//),
      ])
      await project.cli('acknowledge', '--yes')
      locks.push(readFileSync(join(project.root, 'registry.lock.json'), 'utf8'))
      for (const bundler of BUNDLERS) {
        expect([manager, bundler, await bundleAndRun(project, bundler)]).toEqual([
          manager,
          bundler,
          ['cjs cjs ran', 'esm esm ran', 'ours ours ran'],
        ])
      }
    }
    expect(locks[1]).toBe(locks[0])
  },
)

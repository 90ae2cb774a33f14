import fs from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import manifest from '../package.json' with { type: 'json' }
import { mustRun, npmInstall, pack } from './support/packed.ts'
import { followPage } from './support/pages.ts'
import { CHECKOUT, configFile, createProject, pluginFile, run, temporaryFolder, writeTree } from './support/project.ts'

const INSTALL_TIME = { timeout: 600_000 }

test('the public exports', async () => {
  const entries = Object.keys(manifest.exports).filter((path) => path !== './package.json')
  const script = `for (const path of ${JSON.stringify(entries)}) console.log(path, ...Object.keys(await import('unplugin-registry' + path.slice(1))))`
  const { stdout } = await createProject(configFile()).node('--input-type=module', '--eval', script)
  expect(stdout.trimEnd().split('\n')).toEqual([
    '. code data defineConfig defineContract event fn gate ref',
    './conformance conform',
    './esbuild default',
    './node check loadRegistry',
    './register',
    './rolldown default',
    './rollup default',
    './rspack default',
    './runtime PluginError',
    './vite default',
    './webpack default',
  ])
})

test('the README, followed in an empty folder with the packed tarball', INSTALL_TIME, async () => {
  const root = temporaryFolder()
  const tarball = await pack()
  const statuses: (number | string)[] = []
  await followPage('README.md', root, async (command) => {
    if (command.startsWith('npm '))
      return mustRun(
        root,
        'sh',
        '-c',
        command.replace(' unplugin-registry', ` --prefer-offline --no-audit "${tarball}"`),
      )
    const { status, stdout } = await run(root, 'sh', ['-c', `exec 2>&1; ${command}`])
    statuses.push(status)
    return stdout
  })
  expect(statuses).toEqual([0, 0, 1])
})

test('an install from a git URL builds the package', INSTALL_TIME, async () => {
  const repository = temporaryFolder()
  for (const path of [
    'package.json',
    'package-lock.json',
    '.npmrc',
    'rolldown.config.js',
    'tsconfig.json',
    'tsconfig.build.json',
    'scripts',
    'src',
  ]) {
    fs.cpSync(join(CHECKOUT, path), join(repository, path), { recursive: true })
  }
  await mustRun(
    repository,
    'sh',
    '-c',
    'git init -q && git add . && git -c user.name=test -c user.email=test@localhost commit -qm test',
  )

  const root = temporaryFolder()
  writeTree(root, {
    'package.json': '{ "type": "module" }',
    ...configFile(),
    ...pluginFile('a', `commands: { hello: { run: () => 'hello' } }`),
    'main.js': `import { commands } from 'virtual:plugins'\nconsole.log((await commands.load('a/commands/hello')).run())`,
    'build.js': `import { build } from 'esbuild'
      import registry from 'unplugin-registry/esbuild'
      await build({ entryPoints: ['main.js'], outdir: 'out', bundle: true, splitting: true, format: 'esm', plugins: [registry()] })`,
  })
  await npmInstall(root, `git+${pathToFileURL(repository).href}`)
  await mustRun(root, process.execPath, 'build.js')
  expect(await mustRun(root, process.execPath, 'out/main.js')).toBe('hello\n')
})

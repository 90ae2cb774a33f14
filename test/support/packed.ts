import { cpSync } from 'node:fs'
import { join } from 'node:path'
import manifest from '../../package.json' with { type: 'json' }
import { CHECKOUT, run, temporaryFolder, writeTree } from './project.ts'

/** Runs a program that must succeed, as if from a user's shell and not from inside an npm script. */
export async function mustRun(cwd: string, program: string, ...args: string[]) {
  const fromScript = Object.keys(process.env).filter((name) =>
    /^npm_(?:package|lifecycle|config_(?:local_prefix|omit))/.test(name),
  )
  const result = await run(cwd, program, args, Object.fromEntries(fromScript.map((name) => [name, undefined])))
  if (result.status !== 0)
    throw new Error(`${program} ${args.join(' ')} exited with ${result.status}\n${result.stdout}${result.stderr}`)
  return result.stdout
}

export const npmInstall = (cwd: string, ...what: string[]) =>
  mustRun(cwd, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...what)

/** npm 10 runs `prepare` even under --ignore-scripts, which would rebuild `dist` under the other tests' feet. */
function builtCopy() {
  const folder = temporaryFolder()
  for (const path of ['dist', 'README.md', 'LICENSE'])
    cpSync(join(CHECKOUT, path), join(folder, path), { recursive: true })
  writeTree(folder, { 'package.json': JSON.stringify({ ...manifest, scripts: undefined }) })
  return folder
}

/** Packs a folder as it is, by default this package, and gives the tarball's path. */
export async function pack(folder = builtCopy()) {
  const destination = temporaryFolder()
  const printed = await mustRun(
    folder,
    'npm',
    'pack',
    '--ignore-scripts',
    '--silent',
    '--pack-destination',
    destination,
  )
  return join(destination, printed.trim().split('\n').at(-1)!)
}

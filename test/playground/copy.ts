import fs from 'node:fs'
import { basename, join } from 'node:path'
import { BIN, CHECKOUT, createProject, run, temporaryFolder, writeTree, type Tree } from '../support/project.ts'

export const PLAYGROUND = join(CHECKOUT, 'playground')
export const HOSTS = fs
  .readdirSync(PLAYGROUND)
  .filter((name) => fs.existsSync(join(PLAYGROUND, name, 'registry.config.ts')))
const REGISTER = ['--import', 'unplugin-registry/register']

const LEFT_BY_RUNS = new Set(['dist', '.state', 'node_modules', 'virtual-plugins.d.ts'])

/** One host in a stand-in for the checkout, where a test may edit it and run the checkout's scripts. */
export function copyHost(name: string) {
  const { scripts, dependencies, devDependencies } = JSON.parse(fs.readFileSync(join(CHECKOUT, 'package.json'), 'utf8'))
  const checkout = createProject(
    { 'package.json': JSON.stringify({ type: 'module', scripts }), dist: { link: join(CHECKOUT, 'dist') } },
    { folder: 'checkout', packages: ['.bin', ...Object.keys({ ...dependencies, ...devDependencies })] },
  ).root
  const root = join(checkout, 'playground', name)
  fs.cpSync(join(PLAYGROUND, name), root, { recursive: true, filter: (path) => !LEFT_BY_RUNS.has(basename(path)) })
  fs.cpSync(join(PLAYGROUND, 'tsconfig.base.json'), join(root, '../tsconfig.base.json'))

  const home = temporaryFolder()
  const node = (args: string[], env = {}) =>
    run(root, process.execPath, args, { HOME: home, USERPROFILE: home, ...env })
  const read = (path: string) => fs.readFileSync(join(root, path), 'utf8')
  const write = (changes: Tree) => writeTree(root, changes)
  return {
    checkout,
    root,
    home,
    node,
    read,
    write,
    cli: (...args: string[]) => node([BIN, ...args]),
    /** Runs a host that needs no bundler. */
    main: (...args: string[]) => node([...REGISTER, 'src/main.ts', ...args]),
    /** As `main`, and gives the URL of each script that ran. */
    async trace(...args: string[]) {
      const coverage = temporaryFolder()
      const result = await node([...REGISTER, 'src/main.ts', ...args], { NODE_V8_COVERAGE: coverage })
      return { ...result, scripts: scriptsIn(coverage) }
    },
    edit(path: string, from: string, to: string) {
      if (!read(path).includes(from)) throw new Error(`${path} does not hold ${from}`)
      write({ [path]: read(path).replace(from, () => to) })
    },
  }
}

export type Host = ReturnType<typeof copyHost>

/** Node's coverage names every script that a process ran, however it was loaded. */
export const scriptsIn = (coverage: string): string[] =>
  fs
    .readdirSync(coverage)
    .flatMap((file) => JSON.parse(fs.readFileSync(join(coverage, file), 'utf8')).result)
    .map(({ url }) => url)

export const linesOf = (text: string) => text.split('\n').filter(Boolean)

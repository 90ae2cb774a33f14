import { execFile } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'

export const CHECKOUT = join(import.meta.dirname, '../..')
export const BIN = join(CHECKOUT, 'dist/cli.js')

/** A path's text, a link to make there, or null to delete it. */
export type Tree = Record<string, string | { link: string } | null>

export function writeTree(root: string, tree: Tree) {
  for (const [path, content] of Object.entries(tree)) {
    const file = join(root, path)
    if (typeof content !== 'string') fs.rmSync(file, { recursive: true, force: true })
    if (content === null) continue
    fs.mkdirSync(dirname(file), { recursive: true })
    if (typeof content === 'string') fs.writeFileSync(file, content)
    else fs.symlinkSync(content.link, file)
  }
}

/** Runs a program to its end, free of what the test runner and CI put in the environment. */
export function run(cwd: string, program: string, args: string[], env: NodeJS.ProcessEnv = {}) {
  const unset = { NODE_ENV: undefined, FORCE_COLOR: undefined, GITHUB_ACTIONS: undefined, VITEST: undefined }
  const options = { cwd, env: { ...process.env, ...unset, NO_COLOR: '1', ...env }, maxBuffer: 2 ** 28 }
  return new Promise<{ status: number | string; stdout: string; stderr: string }>((done) => {
    const child = execFile(program, args, options, (error, stdout, stderr) =>
      done({ status: error ? (error.signal ?? error.code ?? 1) : 0, stdout, stderr }),
    )
    child.stdin?.end()
  })
}

/** An empty folder that goes when the test ends. */
export function temporaryFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'registry-test-')))
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 }))
  return folder
}

/** A project with the built checkout installed, and `packages` linked from the checkout's own. */
export function createProject(tree: Tree, { folder = 'app', packages = [] as string[] } = {}) {
  const root = join(temporaryFolder(), folder)
  writeTree(root, {
    'package.json': '{ "name": "app", "type": "module" }',
    'node_modules/unplugin-registry': { link: CHECKOUT },
    ...Object.fromEntries(
      packages.map((name) => [`node_modules/${name}`, { link: join(CHECKOUT, 'node_modules', name) }]),
    ),
    ...tree,
  })
  const node = (...args: string[]) => run(root, process.execPath, args)
  const cli = (...args: string[]) => node(BIN, ...args)
  return {
    root,
    node,
    cli,
    json: async (...args: string[]) => JSON.parse((await cli(...args, '--json')).stdout),
    write: (changes: Tree) => writeTree(root, changes),
    read: (path: string) => fs.readFileSync(join(root, path), 'utf8'),
    has: (path: string) => fs.existsSync(join(root, path)),
  }
}

export type Project = ReturnType<typeof createProject>

export const configFile = (keys = 'kinds: { commands: {} }') => ({
  'registry.config.js': `import { code, data, defineConfig, event, fn, gate, ref } from 'unplugin-registry'
export default defineConfig({ name: 'demo', apiVersion: 1, ${keys} })\n`,
})

/** A plugin whose namespace is its name. Without `above`, its meta is on line 2 and `body` starts on line 3. */
export const pluginSource = (name: string, body = '', { meta = '', above = '' } = {}) =>
  `${above && `${above}\n`}export default {
  meta: { name: '${name}', namespace: '${name}', apiVersion: 1, ${meta} },
  ${body}
}\n`

export const pluginFile = (...parts: Parameters<typeof pluginSource>) => ({
  [`src/plugins/${parts[0]}.js`]: pluginSource(...parts),
})

import { describe, expect, test } from 'vitest'
import { bundle, bundleAndRun } from '../support/bundlers.ts'
import { configFile, createProject, pluginFile, pluginSource } from '../support/project.ts'
import { RUN_COMMANDS } from './projects.ts'

const CLASSES = `class Base {
  icon = 'base'
  set size(size: number) { Object.assign(this, { set: size }) }
}
class Export extends Base {
  title = 'as ' + this.format
  icon?: string
  size = 1
  static spare?: string
  constructor(private format: string) { super() }
}
const shown = () => [...Object.entries(new Export('PDF')), Object.keys(Export)].join(';')`

const FILES = {
  ...configFile(),
  'src/plugins/a.ts': pluginSource('a', 'commands: { it: { title: shown(), run: shown } }', { above: CLASSES }),
  ...RUN_COMMANDS,
}

const OLD = { target: 'ES2020' }
const DEFINED = 'icon,;format,PDF;title,as undefined;size,1;spare'
const ASSIGNED = 'icon,base;format,PDF;title,as PDF;set,1;'

describe.each(['vite', 'rolldown', 'esbuild'] as const)('under %s', (bundler) => {
  test("a class's fields are read as each tsconfig has them compiled", async () => {
    const project = createProject(FILES)
    for (const [compilerOptions, value] of [
      [undefined, DEFINED],
      [{ target: 'ES2021' }, ASSIGNED],
      [{ target: 'ES2022' }, DEFINED],
      [{ target: 'ESNext', useDefineForClassFields: false }, ASSIGNED],
      [{ target: 'ES6', useDefineForClassFields: true }, DEFINED],
      [{ module: 'nodenext' }, bundler === 'esbuild' ? DEFINED : ASSIGNED],
    ] as const) {
      if (compilerOptions)
        project.write({ 'tsconfig.json': '{ "extends": "./base" }', 'base.json': JSON.stringify({ compilerOptions }) })
      expect(await bundleAndRun(project, bundler)).toEqual([`a/commands/it ${value} ${value}`])
    }
  })

  test.each([
    [
      'that leaves the file out',
      { compilerOptions: OLD, include: ['lib'] },
      bundler === 'esbuild' ? ASSIGNED : DEFINED,
    ],
    [
      'that refers to another',
      { files: [], references: [{ path: './app.json' }] },
      bundler === 'esbuild' ? DEFINED : ASSIGNED,
    ],
  ])('a tsconfig %s counts as it does for the bundler', async (_, tsconfig, value) => {
    const project = createProject({
      ...FILES,
      'tsconfig.json': JSON.stringify(tsconfig),
      'app.json': JSON.stringify({ compilerOptions: OLD, include: ['src'] }),
    })
    expect(await bundleAndRun(project, bundler)).toEqual([`a/commands/it ${value} ${value}`])
  })
})

test("ids that come from functions' names, which a minifier changes, fail the build", async () => {
  const commands = 'commands: Object.fromEntries([save].map((run) => [run.name, { run }]))'
  const project = createProject({
    ...configFile(),
    ...pluginFile('a', commands, { above: 'function save() {}' }),
    ...RUN_COMMANDS,
  })
  expect(await bundle(project, 'vite')).toEqual({ status: 1, output: expect.stringContaining('may rename a function') })
})

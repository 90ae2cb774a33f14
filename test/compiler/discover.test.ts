import { truncateSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { dependingOn, packageTree, pluginsOf, problemsOf } from '../support/compile.ts'
import { BIN, configFile, createProject, pluginFile, pluginSource, run } from '../support/project.ts'

const at = (paths: Record<string, string>) =>
  Object.fromEntries(Object.entries(paths).map(([path, name]) => [path, pluginSource(name)]))

describe('folders', () => {
  test('are in code point order, astral characters included', async () => {
    const names = { '😀': 'astral', ｚ: 'wide', é: 'accent', a: 'lower', B: 'upper', 9: 'nine', 10: 'ten' }
    const files = Object.fromEntries(Object.entries(names).map(([file, name]) => [`src/plugins/${file}.js`, name]))
    const project = createProject({ ...configFile(), ...at(files) }, { folder: 'Café (old) [2] {x} #1' })
    expect(await pluginsOf(project)).toEqual(['ten', 'nine', 'upper', 'lower', 'accent', 'wide', 'astral'])
  })

  test('give a reason for each file that they skip', async () => {
    const skipped = ['_a.js', '.b.js', 'c.d.ts', 'd.test.js', 'e.spec.ts', 'f.stories.tsx', 'g.md', 'h/i.js']
    const project = createProject({
      ...configFile(),
      ...Object.fromEntries(skipped.map((name) => [`src/plugins/${name}`, ''])),
    })
    expect((await project.json('list')).skipped).toEqual([
      { what: 'src/plugins/.b.js', reason: 'its name starts with "."' },
      { what: 'src/plugins/_a.js', reason: 'its name starts with "_"' },
      { what: 'src/plugins/c.d.ts', reason: 'it only declares types' },
      { what: 'src/plugins/d.test.js', reason: 'it is a *.test.* file' },
      { what: 'src/plugins/e.spec.ts', reason: 'it is a *.spec.* file' },
      { what: 'src/plugins/f.stories.tsx', reason: 'it is a *.stories.* file' },
      { what: 'src/plugins/g.md', reason: 'it is not a script' },
      { what: 'src/plugins/h', reason: 'it is a folder with no index file' },
    ])
  })

  test.each([
    ['packages/*/plugins', ['a', 'b']],
    ['./packages/{b,c}/plugins/', ['b']],
    ['packages/**/plugins', ['a', 'b', 'deep']],
    ['{packages/a,other}/plugins', ['a']],
    ['nothing/*', []],
    ['[id]', ['literal']],
  ])('match the glob %s', async (glob, names) => {
    const files = at({
      'packages/a/plugins/x.js': 'a',
      'packages/b/plugins/x.js': 'b',
      'packages/c/d/plugins/x.js': 'deep',
      'packages/a/node_modules/e/plugins/x.js': 'installed',
      '[id]/x.js': 'literal',
    })
    const loop = { 'packages/c/up': { link: '..' } }
    const project = createProject(
      { ...configFile(`kinds: {}, dirs: ['${glob}']`), ...files, ...loop },
      { folder: 'a [b] {c}' },
    )
    expect(await pluginsOf(project)).toEqual(names)
  })

  test('may be under ~', async () => {
    const project = createProject({
      ...configFile(`kinds: {}, dirs: ['~/.demo']`),
      ...at({ '../home/.demo/a.js': 'mine' }),
    })
    const { stdout } = await run(project.root, process.execPath, [BIN, 'list', '--json'], {
      HOME: join(project.root, '../home'),
    })
    expect(JSON.parse(stdout).plugins).toMatchObject([{ name: 'mine', file: '../home/.demo/a.js' }])
  })

  test('do not warn of a subfolder that is a plugin folder too', async () => {
    const project = createProject({ ...configFile(`kinds: {}, dirs: ['p', 'p/more']`), ...at({ 'p/more/a.js': 'a' }) })
    expect(await problemsOf(project)).toEqual([])
  })

  test('refuse what only looks like a plugin', async () => {
    const project = createProject({
      ...configFile(),
      'src/plugins/folder.ts/notes.txt': '',
      'src/plugins/loop.js': { link: 'loop.js' },
      'src/plugins/nowhere': { link: '../gone' },
      'src/plugins/huge.js': '',
      ...at({ 'src/plugins/twice/index.js': 'a', 'src/plugins/twice/index.ts': 'b' }),
    })
    truncateSync(join(project.root, 'src/plugins/huge.js'), 50_000_000)
    expect(await problemsOf(project)).toEqual([
      'plugin-not-found src/plugins/folder.ts:1',
      'limit-exceeded src/plugins/huge.js:1',
      'plugin-not-found src/plugins/loop.js:1',
      'plugin-not-found src/plugins/nowhere:1',
      'duplicate-plugin src/plugins/twice/index.js:1',
    ])
  })
})

test('a file found twice counts once: last if it is in after, with its settings', async () => {
  const project = createProject({
    ...configFile(
      `kinds: {}, after: ['last'], plugins: ['./last/a.js', './src/plugins/b', { from: './src/plugins/d.js', enabled: false }]`,
    ),
    ...at({ 'last/a.js': 'a', 'src/plugins/b.js': 'b', 'src/plugins/c.js': 'c', 'src/plugins/d.js': 'd' }),
    'src/plugins/a.js': { link: '../../last/a.js' },
  })
  expect(await pluginsOf(project)).toEqual(['b', 'c', 'a'])
})

describe('packages', () => {
  const open = (more = '') => configFile(`kinds: {}, acknowledge: false, ${more}`)

  test('offer a list of subpaths, and lend their version', async () => {
    const project = createProject({
      ...open(),
      'package.json': '\uFEFF{ "type": "module", "devDependencies": { "@acme/kit": "*", "absent": "*" } }',
      ...packageTree('@acme/kit', {
        version: '2.3.4',
        source: pluginSource('one'),
        exports: { '.': './index.js', './two': './two.cjs' },
        pluginEntries: { demo: ['.', './two'] },
      }),
      'node_modules/@acme/kit/two.cjs': pluginSource('two').replace(
        'export default',
        'exports.__esModule = true; exports.default =',
      ),
    })
    expect((await project.json('list')).plugins).toEqual([
      { name: 'one', namespace: 'one', version: '2.3.4', source: 'package', file: 'node_modules/@acme/kit/index.js' },
      { name: 'two', namespace: 'two', version: '2.3.4', source: 'package', file: 'node_modules/@acme/kit/two.cjs' },
    ])
  })

  test('stand for their entries in plugins, which get its settings', async () => {
    const kit = packageTree('kit', {
      source: 'export const library = 1',
      exports: { '.': './index.js', './plugin': './plugin.js' },
      pluginEntries: { demo: './plugin' },
    })
    const project = createProject({
      ...open(`plugins: ['kit']`),
      ...dependingOn('a', 'kit'),
      ...packageTree('a'),
      ...kit,
      'node_modules/kit/plugin.js': pluginSource('kit'),
    })
    expect(await pluginsOf(project)).toEqual(['kit', 'a'])
    project.write(open(`plugins: [{ from: 'kit', enabled: false }]`))
    expect(await pluginsOf(project)).toEqual(['a'])
  })

  test('that offer nothing are never read beyond their package.json', async () => {
    const project = createProject({
      ...open(),
      ...dependingOn('other'),
      ...packageTree('other', { source: '=', pluginEntries: { else: '.' } }),
    })
    expect(await pluginsOf(project)).toEqual([])
  })

  test.each([
    ['does not parse', 'invalid-package', { 'node_modules/bad/package.json': '{ "name": ' }],
    ['malformed', 'invalid-package', packageTree('bad', { pluginEntries: { demo: true } })],
    ['outside it', 'invalid-package', packageTree('bad', { pluginEntries: { demo: '../../src/plugins/a.js' } })],
    [
      'outside it',
      'invalid-package',
      { ...packageTree('bad'), 'node_modules/bad/index.js': { link: '../../src/plugins/a.js' } },
    ],
    ['not exported', 'plugin-not-found', packageTree('bad', { pluginEntries: { demo: './gone' } })],
  ])('are refused by name, until disabled: %s', async (words, code, tree) => {
    const project = createProject({ ...open(), ...pluginFile('a'), ...dependingOn('bad'), ...tree })
    const { diagnostics } = await project.json('check')
    expect(diagnostics).toMatchObject([{ code, file: 'node_modules/bad/package.json' }])
    expect(diagnostics[0].message).toMatch(new RegExp(`"bad".*${words}`))
    project.write(open(`disable: { plugins: ['bad'] }`))
    expect(await pluginsOf(project)).toEqual(['a'])
  })

  test('in two versions are named with both', async () => {
    const project = createProject({
      ...open(),
      ...dependingOn('kit', 'kit-next'),
      ...packageTree('kit'),
      ...packageTree('kit', { folder: 'node_modules/kit-next', version: '2.0.0' }),
    })
    expect((await project.json('check')).diagnostics).toMatchObject([
      { code: 'duplicate-plugin', message: 'Two plugins are named "kit": kit@1.0.0 and kit-next@2.0.0.' },
    ])
  })
})

describe('a dependency that gives no plugin', () => {
  const skippedOf = async (tree) => (await createProject({ ...configFile(), ...tree }).json('list')).skipped

  test('is listed where it is not installed, unless it is optional', async () => {
    const manifest = {
      dependencies: { a: '1' },
      devDependencies: { b: 'file:b.tgz' },
      optionalDependencies: { c: '1' },
    }
    expect(await skippedOf({ 'package.json': JSON.stringify({ type: 'module', ...manifest }) })).toEqual([
      { what: 'a', reason: 'it is a dependency, but is not installed' },
      { what: 'b', reason: 'it is a dependency, but is not installed' },
    ])
  })

  test('is listed where it offers itself to other hosts', async () => {
    expect(await skippedOf({ ...dependingOn('kit'), ...packageTree('kit', { pluginEntries: { Demo: '.' } }) })).toEqual(
      [{ what: 'kit', reason: 'it offers itself to "Demo", and this host is "demo"' }],
    )
  })

  test('is listed where its list is empty, or the host has no name', async () => {
    expect(await skippedOf({ ...dependingOn('kit'), ...packageTree('kit', { pluginEntries: { demo: [] } }) })).toEqual([
      { what: 'kit', reason: 'its list of entries for this host is empty' },
    ])
    const nameless = configFile('kinds: {}, name: undefined')
    expect(await skippedOf({ ...nameless, ...dependingOn('kit'), ...packageTree('kit') })).toEqual([
      { what: 'kit', reason: 'it offers itself to "demo", and the config has no "name"' },
    ])
  })

  test.each(['file:', 'link:'])('is an error where its %s folder has one, and the link is lost', async (protocol) => {
    const project = createProject({
      ...configFile(),
      'package.json': `{\n"type": "module",\n"dependencies": { "guard": "${protocol}./packages/guard" } }`,
      ...packageTree('guard', { folder: 'packages/guard' }),
    })
    expect(await problemsOf(project)).toEqual(['plugin-not-found package.json:3'])
    project.write({ 'node_modules/guard': { link: '../packages/guard' } })
    expect(await pluginsOf(project)).toEqual(['guard'])
  })
})

test('a broken package.json is not mistaken for a missing contract', async () => {
  const project = createProject({
    'contract.mjs': 'export default { apiVersion: 1, kinds: {} }',
    'package.json': '{\n"name": "kit",\n}',
  })
  expect(await problemsOf(project, '--contract', './contract.mjs')).toEqual(['invalid-package package.json:3'])
})

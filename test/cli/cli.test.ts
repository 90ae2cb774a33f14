import { describe, expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { COMMANDS } from '../../src/cli/commands.ts'
import { BIN, configFile, createProject, pluginFile, run } from '../support/project.ts'

const project = (body = `commands: { open: { title: 'Open' } }`) =>
  createProject({ ...configFile(), ...pluginFile('wiki', body) })

test.each([...COMMANDS.keys()])('%s has help, with examples', async (name) => {
  const { status, stdout } = await createProject({}).cli(name, '--help')
  expect(status).toBe(0)
  expect(stdout).toContain(`Examples:\n  unplugin-registry ${name}`)
})

test('--version', async () => {
  expect((await createProject({}).cli('--version')).stdout).toBe(`${manifest.version}\n`)
})

test.each([
  ['', 'Usage:'],
  ['chekc', 'Did you mean "check"?'],
  ['check --jsn', 'Did you mean "--json"?'],
  ['check --root', '--root needs a value'],
  ['check --root --json', '--root needs a value'],
  ['check --root gone', 'is not a folder'],
  ['check --side browser', '"server" or "client"'],
  ['check extra', 'Unexpected argument "extra"'],
  ['explain', 'Missing <id, plugin or file>'],
  ['list comands', 'Did you mean "commands"?'],
])('"%s" is a wrong call', async (line, words) => {
  const { status, stdout, stderr } = await project().cli(...line.split(' ').filter(Boolean))
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' })
  expect(stderr).toContain(words)
})

test('list gives the table as JSON, from any folder', async () => {
  const { stdout } = await run('/', process.execPath, [BIN, '--root', project().root, 'list', '--json'])
  expect(JSON.parse(stdout)).toEqual({
    apiVersion: 1,
    plugins: [{ name: 'wiki', namespace: 'wiki', source: 'local', file: 'src/plugins/wiki.js' }],
    extensions: [{ id: 'wiki/commands/open', kind: 'commands', plugin: 'wiki', data: { title: 'Open' } }],
    skipped: [],
  })
})

describe('output', () => {
  test("holds none of a plugin's control characters", async () => {
    const text = '\u001B[2J\u009B\u202E'
    const outputs = [
      await project(`commands: { x: { title: '${text}' } }`).cli('list'),
      await project(`'${text}': 1`).cli('check'),
    ]
    for (const { stdout, stderr } of outputs) expect(stdout + stderr).toContain('\\u001b[2J\\u009b\\u202e')
    expect(
      outputs
        .map(({ stdout, stderr }) => stdout + stderr)
        .join()
        .replaceAll('\n', ''),
    ).not.toMatch(/[\p{Cc}\u202E]/u)
  })

  test('has colour on a terminal, unless NO_COLOR is set', async () => {
    const { root } = project('extras: {}')
    const onTerminal = async (NO_COLOR?: string) => {
      const terminal = 'data:text/javascript,Object.assign(process.stdout, { isTTY: true, hasColors: () => true })'
      return (await run(root, process.execPath, ['--import', terminal, BIN, 'check'], { NO_COLOR })).stderr
    }
    expect(await onTerminal()).toContain('\u001B[31merror[unknown-key]')
    expect(await onTerminal('1')).toMatch(/^error\[unknown-key\]/)
    expect((await run(root, process.execPath, [BIN, 'check'], { NO_COLOR: undefined })).stderr).toMatch(
      /^error\[unknown-key\]/,
    )
  })

  test('ends quietly when the pipe closes', async () => {
    const { root } = project(`commands: Object.fromEntries(Array.from({ length: 20000 }, (_, n) => ['c' + n, {}]))`)
    const { stdout, stderr } = await run(root, 'sh', ['-c', '"$0" "$1" list | head -n 1', process.execPath, BIN])
    expect({ stdout, stderr }).toEqual({ stdout: 'plugins (1)\n', stderr: '' })
  })

  test('has annotations under GitHub Actions', async () => {
    const { root } = project('comands: {}')
    const { stderr } = await run(root, process.execPath, [BIN, 'check'], {
      GITHUB_ACTIONS: 'true',
      GITHUB_WORKSPACE: `${root}/..`,
    })
    expect(stderr).toContain(
      '\n::error title=unknown-key,file=app/src/plugins/wiki.js,line=3,col=3::The plugin has the unknown key "comands".%0ADid you mean "commands"?',
    )
  })

  test('shows a window on a very long line', async () => {
    const { stderr } = await project(`/*${'x'.repeat(5000)}*/ extras: {}, /*${'y'.repeat(5000)}*/`).cli('check')
    expect(stderr).toMatch(/3 \| …x{37}\*\/ extras: \{\}, \/\*y+…\n +\| {42}\^{6}\n/)
  })
})

test('it ends once its output is out, whole, though the config has left a timer', async () => {
  const title = 'a'.repeat(2 ** 21)
  const { json } = createProject({
    'registry.config.js': `setInterval(() => {}, 1000)\nexport default { apiVersion: 1, kinds: { commands: {} } }`,
    ...pluginFile('a', `commands: { x: { title: '${title}' } }`),
  })
  expect((await json('list')).extensions[0].data.title).toBe(title)
})

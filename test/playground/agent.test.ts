import { join } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect, onTestFinished, test } from 'vitest'
import { installed } from '../support/bundlers.ts'
import { temporaryFolder, type Tree } from '../support/project.ts'
import { copyHost, linesOf, scriptsIn, type Host } from './copy.ts'

const PLUGINS = ['workspace', 'audit', 'paths', 'secrets', 'todos']

const build = (agent: Host) => agent.node([installed('.bin/rolldown'), '--config'])

async function builtAgent(changes: Tree = {}) {
  const agent = copyHost('agent')
  agent.write({ 'work/notes/plan.txt': 'Ship it.', 'outside.txt': 'Not for tools.', ...changes })
  expect(await build(agent)).toMatchObject({ status: 0 })
  return agent
}

async function clientOf(server: ConstructorParameters<typeof StdioClientTransport>[0]) {
  const client = new Client({ name: 'test', version: '1.0.0' })
  const errors: Error[] = []
  client.onerror = (error) => errors.push(error)
  await client.connect(new StdioClientTransport({ ...server, stderr: 'ignore' }))
  onTestFinished(() => client.close())
  async function call(name: string, args = {}) {
    const { isError, content } = await client.callTool({ name, arguments: args })
    return [isError ? 'error' : 'ok', ...content.map(({ text }) => text)]
  }
  const names = async () => (await client.listTools()).tools.map(({ name }) => name)
  return { client, errors, call, names }
}

const connect = (agent: Host, flags: string[] = [], env = {}) =>
  clientOf({ command: process.execPath, args: ['dist/main.js', '--workspace', 'work', ...flags], cwd: agent.root, env })

const extra = (members: string, lifecycle = 'teardown() {}, health: () => ({ ok: true }),') => ({
  'src/plugins/extra.js': `export default { meta: { name: 'extra', namespace: 'extra', apiVersion: 1 }, ${lifecycle} ${members} }`,
})
const tool = (name: string, execute = "() => ''") =>
  `tools: { ${name}: { description: 'Extra', inputSchema: { type: 'object' }, permission: 'files', mutating: false, execute: ${execute} } }`

test("the README's command serves the protocol, and nothing else, on standard output", async () => {
  const { names, errors } = await clientOf({
    command: 'npm',
    args: ['run', '-s', 'play:agent'],
    cwd: copyHost('agent').checkout,
  })
  expect(await names()).toEqual(['list_files', 'read_file', 'list_todos'])
  expect(errors).toEqual([])
})

test('tools/list loads no plugin code, and a call loads only what it needs', async () => {
  const agent = await builtAgent()
  async function pluginsLoadedBy(use: (client: Client) => Promise<unknown>) {
    const coverage = temporaryFolder()
    const { client } = await connect(agent, ['--write'], { NODE_V8_COVERAGE: coverage })
    await use(client)
    await client.close()
    const chunks = scriptsIn(coverage).flatMap((url) => /\/agent\/(dist\/.+)/.exec(url)?.[1] ?? [])
    expect(chunks).toContain('dist/main.js')
    const code = chunks.map(agent.read).join()
    return PLUGINS.filter((name) => new RegExp(`meta: {\\s*name: "${name}"`).test(code))
  }

  expect(await pluginsLoadedBy(async (client) => expect((await client.listTools()).tools).toHaveLength(6))).toEqual([])
  expect(await pluginsLoadedBy((client) => client.callTool({ name: 'list_todos' }))).toEqual([
    'audit',
    'secrets',
    'todos',
  ])
})

test('the host enforces `permission` and `mutating`', async () => {
  const { call, names } = await connect(await builtAgent(), ['--allow', 'files'])
  expect(await names()).toEqual(['list_files', 'read_file'])
  expect(await call('list_todos')).toEqual(['error', '"list_todos" needs the permission "todos".'])
  expect(await call('write_file', { path: 'new.txt', text: '' })).toEqual(['error', expect.stringContaining('--write')])
  expect(await call('list_files')).toEqual(['ok', 'notes/'])
})

test('a throw, a malformed result and invalid arguments are failed calls, and the server goes on', async () => {
  const { call } = await connect(await builtAgent(extra(tool('give_number', '() => 7'))), ['--write'])
  expect(await call('finish_todo', { number: 3 })).toEqual([
    'error',
    '"finish_todo" failed in execute: there is no item 3',
  ])
  expect(await call('give_number')).toEqual(['error', expect.stringContaining('expected string')])
  expect(await call('read_file')).toEqual(['error', expect.stringMatching(/^Invalid arguments.*path/)])
  expect(await call('read_file', { path: '../outside.txt' })).toEqual([
    'error',
    expect.stringContaining('outside the workspace'),
  ])
  await expect(call('read_files')).rejects.toThrow('There is no tool "read_files".')
  expect(await call('read_file', { path: 'notes/plan.txt' })).toEqual(['ok', 'Ship it.'])
})

test('one plugin blocks secrets, one rewrites paths, and one only watches', async () => {
  const agent = await builtAgent()
  const { call } = await connect(agent, ['--write'])
  expect(await call('write_file', { path: 'key.txt', text: `id = AKIA${'X'.repeat(16)}` })).toEqual([
    'error',
    'Blocked by secrets: the arguments hold an AWS access key.',
  ])
  expect(await call('list_files')).toEqual(['ok', 'notes/'])
  expect(await call('read_file', { path: '`notes\\plan.txt:12`' })).toEqual([
    'ok',
    'Ship it.',
    'The path was taken as "notes/plan.txt".',
  ])
  expect(linesOf(agent.read('.state/audit.jsonl')).map((line) => JSON.parse(line))).toMatchObject([
    { tool: 'write_file', outcome: 'refused' },
    { tool: 'list_files', outcome: 'done' },
    { tool: 'read_file', outcome: 'done' },
  ])
})

test('a gate that throws blocks the call', async () => {
  const { call } = await connect(
    await builtAgent(extra("hooks: { broken: { on: 'beforeTool', run() { throw new Error('oops') } } }")),
  )
  expect(await call('list_files')).toEqual(['error', expect.stringMatching(/^Blocked by extra:.*oops/)])
})

test('the to-do list survives a teardown', async () => {
  const agent = await builtAgent()
  const first = await connect(agent, ['--write'])
  await first.call('add_todo', { text: 'Write it' })
  await first.call('add_todo', { text: 'Test it' })
  await first.call('finish_todo', { number: 1 })
  await first.client.close()

  expect(await (await connect(agent)).call('list_todos')).toEqual(['ok', '1. [x] Write it\n2. [ ] Test it'])
  expect((await agent.node(['dist/main.js', 'diag'])).stdout).toMatch(/^ok +todos +1 of 2 items open$/m)
})

test('diag names each plugin that is unwell, and a corrupt list is left as it is', async () => {
  const agent = await builtAgent({ '.state/todos.json': '[{' })
  const { status, stdout } = await agent.node(['dist/main.js', 'diag', '--workspace', join(agent.root, 'absent')])
  expect(status).toBe(1)
  expect(linesOf(stdout).map((line) => line.split(/ +/, 2).join(' '))).toEqual([
    'FAIL workspace',
    'ok audit',
    'ok paths',
    'ok secrets',
    'FAIL todos',
  ])
  expect(agent.read('.state/todos.json')).toBe('[{')
})

test.each([
  ['a name that is not snake_case', extra(tool('readFile')), 'invalid-name'],
  ["a built-in's name", extra(tool('read_file')), 'duplicate-id'],
  ["another plugin's name", extra(tool('add_todo')), 'duplicate-id'],
  ['no teardown', extra('', 'health: () => ({ ok: true }),'), 'missing-field'],
  ['no health', extra('', 'teardown() {},'), 'missing-field'],
  ['a write to standard output', extra(tool('shout', "() => console.log('hello')")), 'forbidden'],
])('a plugin with %s fails the build', async (_, plugin, code) => {
  const agent = copyHost('agent')
  agent.write(plugin)
  const { status, stdout, stderr } = await build(agent)
  expect(status).toBe(1)
  expect(stdout + stderr).toContain(`error[${code}]`)
})

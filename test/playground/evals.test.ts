import { join } from 'node:path'
import { expect, test } from 'vitest'
import { npmInstall, pack } from '../support/packed.ts'
import { copyHost, PLAYGROUND } from './copy.ts'

const DRIVER = expect.stringContaining('arithmetic/driver.ts')

test("using a plugin's judge does not load its client's driver", async () => {
  const evals = copyHost('evals')
  const judged = await evals.trace('sample/recorded.json')
  expect(judged.stdout).toContain('accuracy: 0.8')
  expect(judged.scripts).not.toContainEqual(DRIVER)
  expect((await evals.trace('sample/solver.json')).scripts).toContainEqual(DRIVER)
})

test('a saved run is reused only while its identity and its cases are unchanged', async () => {
  const evals = copyHost('evals')
  const first = await evals.main('sample/solver.json')
  async function isReused(...flags: string[]) {
    const { status, stdout, stderr, scripts } = await evals.trace('sample/solver.json', ...flags)
    expect(status, stderr).toBe(0)
    const saysSo = stderr.includes('saved run')
    if (saysSo) expect(stdout).toBe(first.stdout)
    expect(scripts.some((url) => url.includes('driver.ts'))).toBe(!saysSo)
    return saysSo
  }

  const reordered = Object.entries(JSON.parse(evals.read('sample/solver.json'))).reverse()
  evals.write({ 'sample/solver.json': JSON.stringify(Object.fromEntries(reordered)) })
  expect(await isReused()).toBe(true)
  expect(await isReused('--fresh')).toBe(false)

  evals.edit('src/plugins/arithmetic/index.ts', 'tolerance: 0.01', 'tolerance: 0')
  expect(await isReused()).toBe(false)
  evals.edit('sample/sums.jsonl', '"43"', '"44"')
  expect(await isReused()).toBe(false)
})

test.each([
  [{ judge: [] }, '"judge" is not in its keys. Did you mean "judges"?'],
  [{ plugins: [] }, '"arithmetic/configs/standard" comes from the plugin "arithmetic"'],
  [{ metrics: ['acuracy'] }, 'Did you mean "accuracy"?'],
  [{ name: '../elsewhere' }, 'name must'],
])('a manifest with %j is refused', async (change, message) => {
  const evals = copyHost('evals')
  evals.write({ 'mine.json': JSON.stringify({ ...JSON.parse(evals.read('sample/solver.json')), ...change }) })
  expect(await evals.main('mine.json')).toMatchObject({
    status: 4,
    stdout: '',
    stderr: expect.stringContaining(message),
  })
})

test('a byte order mark and CRLF change nothing, and a line that is not JSON is named', async () => {
  const evals = copyHost('evals')
  const clean = await evals.main('sample/solver.json')
  for (const file of ['sample/solver.json', 'sample/sums.jsonl']) {
    evals.write({ [file]: `\uFEFF${evals.read(file).replaceAll('\n', '\r\n')}` })
  }
  expect(await evals.main('sample/solver.json', '--fresh')).toEqual(clean)
  evals.edit('sample/sums.jsonl', '"3.33"', '3,33')
  expect((await evals.main('sample/solver.json')).stderr).toContain('sample/sums.jsonl:2 is not JSON')
})

test('a package adds a second domain with no edit to the host, and reproduces its report', async () => {
  const evals = copyHost('evals')
  const manifest = 'node_modules/evals-dates/manifest.json'
  evals.write({ 'evals-dates': null, 'package.json': '{ "type": "module" }' })
  await npmInstall(evals.root, '--offline', await pack(join(PLAYGROUND, 'evals/evals-dates')))

  expect(await evals.main(manifest)).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('not-acknowledged'),
  })
  expect(await evals.cli('acknowledge', '--yes')).toMatchObject({ status: 0 })
  expect(await evals.main(manifest)).toEqual({
    status: 0,
    stdout: evals.read('node_modules/evals-dates/report.txt'),
    stderr: '',
  })
})

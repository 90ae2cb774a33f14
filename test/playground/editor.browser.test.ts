import { expect, test } from 'vitest'
import { openPage, startVite } from '../support/browser.ts'
import { installed } from '../support/bundlers.ts'
import { copyHost } from './copy.ts'

async function openEditor(mode: 'build' | 'dev') {
  const editor = copyHost('editor')
  if (mode === 'build') expect(await editor.node([installed('.bin/vite'), 'build'])).toMatchObject({ status: 0 })
  const { url } = await startVite(editor.root, mode === 'build' ? 'preview' : 'dev')
  const opened = await openPage(url)
  const { page } = opened
  const note = page.getByRole('textbox', { name: 'Note' })
  const panel = page.getByRole('region', { name: 'Panel' })
  await page.getByRole('button', { name: 'Outline' }).waitFor()

  async function titles() {
    await page.keyboard.press('ControlOrMeta+K')
    const found = await page.locator('#matches li span').allTextContents()
    await page.keyboard.press('Escape')
    return found
  }
  async function runCommand(title: string) {
    await page.keyboard.press('ControlOrMeta+K')
    await page.keyboard.type(title)
    await page.keyboard.press('Enter')
  }
  async function selectAll(text: string) {
    await note.fill(text)
    await note.selectText()
  }
  const becomes = (text: string) => expect.poll(() => note.inputValue()).toBe(text)
  return { ...opened, editor, note, panel, titles, runCommand, selectAll, becomes }
}

test.each(['build', 'dev'] as const)(
  'in %s, the palette loads no plugin, and a command loads just its own',
  async (mode) => {
    const { editor, requests, received, errors, loads, titles, runCommand, selectAll, becomes } = await openEditor(mode)
    const { extensions } = JSON.parse((await editor.cli('list', '--json')).stdout)
    expect(await titles()).toEqual(
      extensions.map(({ kind, data }) => (kind === 'commands' ? data.title : `Show ${data.title.toLowerCase()}`)),
    )
    const pluginsFetched = async () => (await received()).filter((text) => /\bmeta: ?\{\s*name:/.test(text))
    expect(await pluginsFetched()).toEqual([])

    const before = requests.length
    await selectAll('item 10\nitem 2')
    await runCommand('sort lines')
    await becomes('item 2\nitem 10')
    expect(requests.slice(before)).toEqual([expect.stringMatching(/\/lines[-.]/)])
    expect(await pluginsFetched()).toHaveLength(1)
    expect({ errors, loads: loads() }).toEqual({ errors: [], loads: 1 })
  },
)

test('commands and shortcuts edit the note, which is kept', async () => {
  const { page, note, errors, runCommand, selectAll, becomes } = await openEditor('build')
  await selectAll('word')
  await page.keyboard.press('ControlOrMeta+B')
  await becomes('**word**')
  await page.keyboard.press('ControlOrMeta+B')
  await becomes('word')
  await page.keyboard.press('ControlOrMeta+Z')
  await becomes('**word**')

  await note.fill('one\ntwo')
  await page.keyboard.press('Alt+ArrowUp')
  await becomes('two\none')
  await page.keyboard.press('ControlOrMeta+Alt+H')
  await becomes('# two\none')

  await note.fill('|Tea|Minutes|\n|-|-:|\n|Sencha|1|')
  await runCommand('align')
  const table = '| Tea    | Minutes |\n| ------ | ------: |\n| Sencha | 1       |'
  await becomes(table)

  await runCommand('journal entry')
  await expect.poll(() => note.inputValue()).toMatch(/^# .*\d{4}\n\n## What happened today\?/)
  page.once('dialog', (dialog) => void dialog.accept())
  await runCommand('delete note')
  await becomes(table)
  await page.reload()
  await becomes(table)
  expect(errors).toEqual([])
})

test("a second tab's edit is not written over", async () => {
  const { page, becomes } = await openEditor('build')
  const [other] = await Promise.all([page.waitForEvent('popup'), page.evaluate('void open(location.href)')])
  await other.getByRole('button', { name: 'Outline' }).waitFor()
  await other.getByRole('textbox', { name: 'Note' }).fill('From the other tab')
  await becomes('From the other tab')
})

test('panels follow the note, and a command can reveal one', async () => {
  const { page, note, panel, errors, becomes } = await openEditor('build')
  const show = (name: string) => page.getByRole('button', { name, exact: true }).click()
  await note.fill('# Shop\n\n<b>Buy</b> **milk**')
  await page.keyboard.press('ControlOrMeta+Enter')
  await panel.getByText('0 of 1 done').waitFor()
  await panel.getByRole('checkbox').click()
  await becomes('# Shop\n\n- [x] <b>Buy</b> **milk**')

  await show('Preview')
  await expect.poll(() => panel.locator('li').allTextContents()).toEqual(['<b>Buy</b> milk'])
  expect(await panel.locator('strong').allTextContents()).toEqual(['milk'])
  await show('Outline')
  await note.fill('# One\n## Two\n#### Too deep')
  await expect.poll(() => panel.getByRole('button').allTextContents()).toEqual(['One', 'Two'])
  await show('Statistics')
  await expect.poll(() => panel.locator('dd').allTextContents()).toEqual(['4', '26', '3', '1'])
  expect(errors).toEqual([])
})

test('the settings switch plugins on and off, and edit their options from their schemas', async () => {
  const { page, note, panel, errors, titles, selectAll, becomes } = await openEditor('build')
  const press = (name: string) => page.getByRole('button', { name, exact: true }).click()
  await note.fill('# One\n## Two')
  await press('Outline')

  await press('Settings')
  await page.getByRole('switch', { name: 'tables' }).uncheck()
  await page.getByLabel('Mark for italics').selectOption('*')
  const depth = page.getByLabel('Deepest level')
  await depth.fill('9')
  await depth.press('Enter')
  await page.getByRole('alert').getByText(/depth/).waitFor()
  await depth.fill('1')
  await depth.press('Enter')
  await expect.poll(() => panel.locator('button').allTextContents()).toEqual(['One'])

  await page.reload()
  await expect.poll(() => panel.locator('button').allTextContents()).toEqual(['One'])
  expect(await titles()).not.toContain('Align table')
  await selectAll('word')
  await page.keyboard.press('ControlOrMeta+I')
  await becomes('*word*')

  await press('Settings')
  await page.getByRole('switch', { name: 'tables' }).check()
  await page.getByRole('switch', { name: 'outline' }).uncheck()
  await press('Done')
  await panel.waitFor({ state: 'hidden' })
  expect(await titles()).toContain('Align table')
  expect(errors).toEqual([])
})

test('in dev, an edit to a plugin shows in its open panel with no reload', async () => {
  const { editor, page, panel, errors, loads } = await openEditor('dev')
  await page.getByRole('button', { name: 'Statistics' }).click()
  await panel.getByText('Minutes to read').waitFor()
  editor.edit('src/plugins/statistics.ts', 'Minutes to read', 'Reading time')
  await panel.getByText('Reading time').waitFor()
  expect({ errors, loads: loads() }).toEqual({ errors: [], loads: 1 })
})

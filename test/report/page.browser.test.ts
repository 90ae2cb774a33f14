import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Page } from 'playwright-core'
import { expect, test } from 'vitest'
import { openPage } from '../support/browser.ts'
import { CHECKOUT, configFile, createProject, pluginFile, type Project } from '../support/project.ts'

async function openReport(project: Project, status = 0) {
  expect(await project.cli('report')).toMatchObject({ status, stdout: 'Wrote registry-report.html\n' })
  return openPage(pathToFileURL(join(project.root, 'registry-report.html')).href)
}

const rowsOf = async (page: Page, section: string) =>
  (await page.locator(`#${section} tbody tr:visible`).allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim())

const firstWords = async (page: Page, section: string) => (await rowsOf(page, section)).map((row) => row.split(' ')[0])

const drawn = async (page: Page) => (await page.locator('.node text').allTextContents()).sort()

test('shows a registry, needs no other file, and works by keyboard in light and dark', async () => {
  const project = createProject({})
  cpSync(join(CHECKOUT, 'fixtures/report'), project.root, { recursive: true })
  const { page, requests, errors } = await openReport(project)

  expect(await rowsOf(page, 'extensions')).toContain(
    'save overrides core commands git title: Save and commit · shortcut: Mod+S',
  )
  expect(await rowsOf(page, 'hooks')).toEqual([
    'beforeSave gate 1 diagrams render format is html | pdf',
    'beforeSave gate 2 git stage every call',
    'saved event 1 sync push every call',
  ])
  expect(await rowsOf(page, 'left-out')).toEqual([expect.stringMatching(/^spelling .*disabled/)])
  expect(await rowsOf(page, 'plugins')).toContainEqual(
    expect.stringContaining(` ${project.read('src/core.js').length} B`),
  )
  expect((await page.locator('.edge title').allTextContents()).sort()).toEqual([
    'blame depends on git',
    'blame/commands/line refers to git/panels/history',
    'diagrams/commands/insert refers to preview',
    'git overrides save',
    'sync depends on git',
  ])

  await page.keyboard.press('/')
  await page.keyboard.type('HISTORY git')
  expect(await firstWords(page, 'extensions')).toEqual(['blame/commands/line', 'git/panels/history'])
  await page.keyboard.press('Escape')
  await page.getByRole('radio', { name: 'All' }).focus()
  await page.keyboard.press('ArrowLeft')
  expect(await firstWords(page, 'extensions')).toEqual(['preview', 'git/panels/history'])
  await page.getByRole('button', { name: 'diagrams' }).press('Enter')
  expect(await drawn(page)).toEqual(['core', 'diagrams'])
  expect(await page.locator(':focus').getAttribute('aria-label')).toBe('diagrams')
  await page.keyboard.press('Escape')
  await page.getByRole('button', { name: 'Source' }).press('Enter')
  expect((await rowsOf(page, 'plugins'))[0]).toMatch(/^3 git/)

  const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor)
  const light = await background()
  await page.emulateMedia({ colorScheme: 'dark' })
  expect(await background()).not.toBe(light)
  expect({ requests: requests.length, errors }).toEqual({ requests: 1, errors: [] })
  expect(project.read('registry-report.html')).not.toContain(project.root)
})

test("a plugin's text stays text, also in a failed build", async () => {
  const text = `"'></script></style></pre><img src=x onerror="document.title='taken'">&lt;`
  const literal = JSON.stringify(text)
  const project = createProject({
    ...configFile(),
    ...pluginFile('a', `commands: { short: { ${literal}: 1 }, long: { text: ${literal}.repeat(3) } }`, {
      meta: `description: ${literal}, dependsOn: ['b']`,
    }),
    ...pluginFile('b', `${literal}: {}`),
    'src/plugins/_<img src=x>.js': '',
  })
  const { page, errors } = await openReport(project, 1)
  expect(await page.locator('#problems').innerText()).toContain('error[unknown-key]')
  expect(await page.locator('#plugins').innerText()).toContain(text)
  await page.locator('summary').press('Enter')
  await expect
    .poll(() => page.locator('details pre').textContent())
    .toBe(JSON.stringify({ text: text.repeat(3) }, null, 2))
  expect([await page.locator('img').count(), await page.title(), errors]).toEqual([0, 'Plugins of demo', []])
})

test('shows the problem alone if the config is at fault', async () => {
  const { page, errors } = await openReport(createProject(configFile('kinds: 1')), 1)
  expect([await page.locator('h2').allTextContents(), errors]).toEqual([['Problems'], []])
})

test('with 1,000 plugins, shows a page at a time and finds any of them', async () => {
  const plugins = Array.from({ length: 1000 }, (_, index) =>
    pluginFile(`p${index}`, 'commands: { one: {}, two: {} }', {
      meta: index > 0 ? `dependsOn: ['p${index >> 1}']` : '',
    }),
  )
  const { page, errors } = await openReport(createProject(Object.assign(configFile(), ...plugins)))
  const shown = () => page.locator('#extensions tbody tr:not([hidden])').count()
  expect([await shown(), (await drawn(page)).length <= 48]).toEqual([50, true])
  await page.locator('#extensions .status button').click()
  expect(await shown()).toBe(250)

  await page.getByRole('searchbox').fill('p499')
  expect(await firstWords(page, 'extensions')).toEqual(['p499/commands/one', 'p499/commands/two'])
  expect([await drawn(page), errors]).toEqual([['p249', 'p499', 'p998', 'p999'], []])
})

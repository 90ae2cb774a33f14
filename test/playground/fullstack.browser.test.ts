import fs from 'node:fs'
import { expect, test } from 'vitest'
import { openPage, startVite } from '../support/browser.ts'
import { installed } from '../support/bundlers.ts'
import { copyHost, type Host } from './copy.ts'

const SERVER_ONLY = ['lighthouse', 'hourglass', 'appendFileSync', 'node:os', 'guestbook.txt', 'Write something first']
const CLIENT_ONLY = ['Your message', 'Your guess', 'createElement']

/** What a response says, with what its inline source map says. */
const withMaps = (text: string) =>
  text.replace(/sourceMappingURL=data:.*?base64,(\S+)/g, (_, map) => Buffer.from(map, 'base64').toString())

const foundIn = (texts: string[], words: string[]) => words.filter((word) => texts.some((text) => text.includes(word)))

const builtFor = (app: Host, side: string) =>
  fs
    .readdirSync(`${app.root}/dist/${side}`, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.\w+$/.test(file))
    .map((file) => app.read(`dist/${side}/${file}`))

test.each(['preview', 'dev'])('in %s, each plugin serves its route and mounts its panel', async (mode) => {
  const app = copyHost('fullstack')
  if (mode === 'preview') {
    expect(await app.node([installed('.bin/vite'), 'build'])).toMatchObject({ status: 0 })
    expect(foundIn(builtFor(app, 'client'), [...SERVER_ONLY, ...CLIENT_ONLY])).toEqual(CLIENT_ONLY)
    expect(foundIn(builtFor(app, 'server'), [...SERVER_ONLY, ...CLIENT_ONLY])).toEqual(SERVER_ONLY)
  }
  const { url } = await startVite(app.root, mode)
  const { page, errors, received, loads } = await openPage(url)
  async function submit(label: string, text: string) {
    await page.getByLabel(label).fill(text)
    await page.getByLabel(label).press('Enter')
  }

  await submit('Your guess', 'a candle')
  await page.getByText('That is not it.').waitFor()
  await submit('Your guess', 'A Lighthouse')
  await page.getByText('1 solved').waitFor()
  await submit('Your message', '<i>Hello</i>')
  await page.getByText('<i>Hello</i>').waitFor()
  const uptime = await page.getByText('Up for').textContent()
  await expect
    .poll(async () => {
      await page.getByRole('button', { name: 'Refresh' }).click()
      return page.getByText('Up for').textContent()
    })
    .not.toBe(uptime)

  expect(app.read('.state/guestbook.txt')).toBe('<i>Hello</i>\n')
  expect(await (await fetch(url)).text()).toContain('<li>&#60;i&#62;Hello&#60;/i&#62;</li>')
  expect(foundIn((await received()).map(withMaps), [...SERVER_ONLY, ...CLIENT_ONLY])).toEqual(CLIENT_ONLY)
  expect({ errors, loads: loads() }).toEqual({ errors: [], loads: 1 })
})

test('in dev, an edit to both halves of a plugin takes effect with no reload', async () => {
  const app = copyHost('fullstack')
  const { page, errors, loads } = await openPage((await startVite(app.root)).url)
  await page.getByLabel('Your guess').waitFor()
  const file = 'src/plugins/riddle.ts'
  app.write({ [file]: app.read(file).replace('Your guess', 'Your answer').replace('That is not it.', 'Try again.') })

  await expect
    .poll(async () => {
      await page.getByLabel('Your answer').press('Enter')
      return page.getByText('Try again.').count()
    })
    .toBe(1)
  expect(await page.getByRole('textbox').count()).toBe(2)
  expect({ errors, loads: loads() }).toEqual({ errors: [], loads: 1 })
})

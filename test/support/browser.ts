import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'
import { onTestFinished, vi } from 'vitest'
import { installed } from './bundlers.ts'
import { startNode } from './processes.ts'

function findChromium() {
  const folders = process.env.PATH?.split(delimiter) ?? []
  const found = folders
    .flatMap((folder) => [join(folder, 'chromium'), join(folder, 'chromium-browser')])
    .find((file) => existsSync(file))
  if (!found) throw new Error('The browser tests need chromium on PATH.')
  return found
}

/** Opens a page in a browser that closes with the test, and records what the page does from its first request. */
export async function openPage(url: string) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] })
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  const requests: string[] = []
  const responses: Promise<string>[] = []
  const errors: string[] = []
  const logs: string[] = []
  let loads = 0
  page.on('request', (request) => {
    requests.push(request.url())
    if (request.isNavigationRequest()) loads++
  })
  page.on('response', (response) => responses.push(response.text().catch(() => '')))
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('console', (message) => logs.push(message.text()))
  await page.goto(url)
  return { page, requests, errors, logs, loads: () => loads, received: () => Promise.all(responses) }
}

/** Runs Vite's own command in a folder until the test ends: the dev server, or with `'preview'` the last build. */
export async function startVite(root: string, ...args: string[]) {
  const server = startNode(root, [installed('.bin/vite'), ...args, '--host', '127.0.0.1', '--port', '0'])
  const url = await vi.waitFor(
    () => {
      const found = /http:\/\/127\.0\.0\.1:\d+\/\S*(?=\s)/.exec(server.output())
      if (!found) throw new Error(`Vite has not started:\n${server.output()}`)
      return found[0]
    },
    { timeout: 60_000 },
  )
  return { ...server, url }
}

import { readFileSync } from 'node:fs'
import { isError } from '../diagnostics/problem.ts'
import type { Build } from '../project/build.ts'
import { count } from '../shared/text.ts'
import { markup } from './html.ts'
import { sectionsOf } from './sections/index.ts'
import { tag } from './sections/parts.ts'
import { STYLE } from './style.ts'

const SEARCH = markup`
  <search>
    <input type="search" aria-label="Search" placeholder="Search ids, plugins and data" aria-keyshortcuts="/">
    <kbd>/</kbd>
  </search>`

/** The registry as one page that needs no other file. A failed build shows its problems first. */
export function renderReport(build: Build): string {
  const { config, model, diagnostics } = build
  const name = config?.contract.name ? `Plugins of ${config.contract.name}` : 'Plugins'
  const errors = diagnostics.filter(isError).length
  const state = errors > 0 ? tag(count(errors, 'error'), 'error') : tag('no errors', 'fine')
  const facts = config && [config.id, `API ${config.contract.version}`, config.side].filter(Boolean).join(' · ')
  const sections = sectionsOf(build)
  const links = sections.map(({ id, title, total }) => markup`<a href="#${id}">${title} <small>${total}</small></a>`)
  const script = readFileSync(new URL('report-page.js', import.meta.url), 'utf8')

  return markup`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <link rel="icon" href="data:,">
        <title>${name}</title>
        ${{ source: `<style>${STYLE}</style>` }}
      </head>
      <body>
        <header>
          <div><h1>${name}${state}</h1><p>${facts}</p></div>
          ${model && SEARCH}
          <nav aria-label="Sections">${links}</nav>
        </header>
        <main>
          ${sections.map(({ id, title, body }) => markup`<section id="${id}"><h2>${title}</h2>${body}</section>`)}
        </main>
        ${{ source: `<script type="module">${script}</script>` }}
      </body>
    </html>
  `.source
}

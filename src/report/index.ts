import { readFileSync } from 'node:fs'
import { isError } from '../diagnostics/problem.ts'
import type { Build } from '../project/build.ts'
import { count } from '../shared/text.ts'
import { markup } from './html.ts'
import { type Section, sectionsOf } from './sections.ts'
import { STYLE } from './style.ts'

function problemsOf(build: Build): Section[] {
  const { diagnostics, ok } = build
  if (diagnostics.length === 0) return []
  const block = (severity: 'error' | 'warning') =>
    diagnostics.some((each) => each.severity === severity) &&
    markup`<pre class="card ${severity}" tabindex="0">${build.render({ severity })}</pre>`
  const caveat =
    !ok &&
    build.model &&
    markup`<p class="empty">The rest of this page shows what could be read. No app gets it until the errors are fixed.</p>`
  return [
    {
      id: 'problems',
      title: 'Problems',
      total: diagnostics.length,
      body: markup`${block('error')}${block('warning')}${caveat}`,
    },
  ]
}

/** The registry as one page that needs no other file. A failed build shows its problems first. */
export function renderReport(build: Build): string {
  const { config, model, diagnostics } = build
  const sections = [...problemsOf(build), ...(model && config ? sectionsOf(model, config) : [])]
  const title = config?.contract.name ? `Plugins of ${config.contract.name}` : 'Plugins'
  const errors = diagnostics.filter(isError).length
  const facts = config && [config.id, `API ${config.contract.version}`, config.side].filter(Boolean).join(' · ')
  const script = readFileSync(new URL('report-page.js', import.meta.url), 'utf8')

  return markup`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,">
    <title>${title}</title>
    ${{ source: `<style>${STYLE}</style>` }}
    </head>
    <body>
    <header>
    <div>
    <h1>${title} <span class="tag ${errors > 0 ? 'error' : 'fine'}">${errors > 0 ? count(errors, 'error') : 'no errors'}</span></h1>
    <p>${facts}</p>
    </div>
    ${model && markup`<search><input type="search" aria-label="Search" placeholder="Search ids, plugins and data" aria-keyshortcuts="/"><kbd>/</kbd></search>`}
    <nav aria-label="Sections">${sections.map(({ id, title: name, total }) => markup`<a href="#${id}">${name} <small>${total}</small></a>`)}</nav>
    </header>
    <main>${sections.map(({ id, title: name, body }) => markup`<section id="${id}" aria-label="${name}"><h2>${name}</h2>${body}</section>`)}</main>
    ${{ source: `<script type="module">${script}</script>` }}
    </body>
    </html>
    `.source
}

import type { Config, HookEvent } from '../../compiler/config.ts'
import type { Hook, Model } from '../../compiler/model.ts'
import type { Build } from '../../project/build.ts'
import { type Html, markup } from '../html.ts'
import { graphOf } from '../relations.ts'
import { extensionsOf } from './extensions.ts'
import { headings, remark, type Section, table, tag } from './parts.ts'
import { pluginsOf } from './plugins.ts'

function problemsOf(build: Build): Section {
  const blocks = (['error', 'warning'] as const).map((severity) => {
    const text = build.render({ severity })
    return text && markup`<pre class="card ${severity}" tabindex="0">${text}</pre>`
  })
  const caveat = 'The rest of this page shows what could be read. No app gets it until the errors are fixed.'
  const body = markup`${blocks}${!build.ok && build.model && remark(caveat)}`
  return { id: 'problems', title: 'Problems', total: build.diagnostics.length, body }
}

function relationsOf(model: Model): Section {
  const graph = graphOf(model)
  const picture = markup`
    <ul class="legend">
      <li class="depends">depends on</li>
      <li class="refers">refers to</li>
      <li class="overrides">overrides</li>
    </ul>
    <div class="card graph" data-graph="${JSON.stringify(graph)}"></div>
    <p class="status"><span></span></p>`
  const total = graph.relations.length
  const body = total > 0 ? picture : remark('No plugin depends on, refers to or overrides another.')
  return { id: 'relations', title: 'Relations', total, body }
}

function hookRows({ name: event, role, subject }: HookEvent, hooks: readonly (Hook & { plugin: string })[]): Html[] {
  const heading = markup`<th scope="row"><code>${event}</code>${tag(role)}</th>`
  if (hooks.length === 0) return [markup`${heading}<td colspan="4" class="data">No hook listens.</td>`]
  return hooks.map(
    ({ plugin, name, match }, index) => markup`
      ${heading}
      <td>${index + 1}</td>
      <td>${plugin}</td>
      <td><code>${name}</code></td>
      <td class="data">${match ? markup`${subject} is <code>${match.join(' | ')}</code>` : 'every call'}</td>`,
  )
}

function hooksOf({ plugins }: Model, { contract }: Config): Section {
  const hooks = plugins.flatMap(({ meta, module }) => module.hooks.map((hook) => ({ ...hook, plugin: meta.name })))
  const byEvent = Map.groupBy(hooks, ({ on }) => on)
  const rows = [...contract.events.values()].flatMap((event) => hookRows(event, byEvent.get(event.name) ?? []))
  const body = table(headings('Event', 'Order', 'Plugin', 'Hook', 'Runs on'), rows, 'The contract has no events.')
  return { id: 'hooks', title: 'Hooks', total: hooks.length, body }
}

function leftOutOf({ skipped }: Model): Section {
  const rows = skipped.map(({ what, reason }) => markup`<th scope="row"><code>${what}</code></th><td>${reason}</td>`)
  const body = table(headings('What', 'Why'), rows, 'Nothing was left out.')
  return { id: 'left-out', title: 'Left out', total: rows.length, body }
}

export function sectionsOf(build: Build): Section[] {
  const { model, config, diagnostics } = build
  const problems = diagnostics.length > 0 ? [problemsOf(build)] : []
  if (!model || !config) return problems
  const registry = [extensionsOf(model), relationsOf(model), pluginsOf(model, config), hooksOf(model, config)]
  return [...problems, ...registry, leftOutOf(model)]
}

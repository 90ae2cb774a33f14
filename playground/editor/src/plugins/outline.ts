import type { Plugin } from 'virtual:plugins'
import type { EditorContext } from '../api.ts'
import { h } from '../dom.ts'

interface Options {
  depth: number
}

export default {
  meta: {
    name: 'outline',
    namespace: 'outline',
    version: '1.0.0',
    apiVersion: 1,
    description: 'The headings of a note, to jump between.',
  },
  options: {
    defaults: { depth: 3 },
    schema: {
      type: 'object',
      properties: { depth: { title: 'Deepest level', type: 'integer', minimum: 1, maximum: 6 } },
    },
  },
  panels: {
    headings: {
      title: 'Outline',
      icon: 'M4 6h16M9 12h11M9 18h11M5 12h.01M5 18h.01',
      render({ api, options }: EditorContext<Options>) {
        const links = api.lines().map(({ text, end }) => {
          const [, hashes, title] = /^(#+) +(.+)/.exec(text) ?? []
          if (!hashes || hashes.length > options.depth) return undefined
          const link = h('button', { onclick: () => api.select({ start: end, end }) }, title)
          link.style.paddingLeft = `${hashes.length - 0.5}rem`
          return link
        })
        return h('div', { className: 'rows' }, ...links)
      },
    },
  },
} satisfies Plugin<Options>

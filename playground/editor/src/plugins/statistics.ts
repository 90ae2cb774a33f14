import type { Plugin } from 'virtual:plugins'
import type { EditorContext } from '../api.ts'
import { h } from '../dom.ts'

interface Options {
  wordsPerMinute: number
}

const segmentsOf = (text: string, granularity: 'grapheme' | 'word') => [
  ...new Intl.Segmenter(undefined, { granularity }).segment(text),
]

export default {
  meta: {
    name: 'statistics',
    namespace: 'statistics',
    version: '1.0.0',
    apiVersion: 1,
    description: 'Counts words in any script, and the time to read them.',
  },
  options: {
    defaults: { wordsPerMinute: 230 },
    schema: {
      type: 'object',
      properties: { wordsPerMinute: { title: 'Words read in a minute', type: 'integer', minimum: 10, maximum: 1000 } },
    },
  },
  panels: {
    counts: {
      title: 'Statistics',
      icon: 'M6 19v-7M12 19V5M18 19V9',
      render({ api, options }: EditorContext<Options>) {
        const words = segmentsOf(api.text, 'word').filter(({ isWordLike }) => isWordLike).length
        const figures = {
          Words: words,
          Characters: segmentsOf(api.text, 'grapheme').length,
          Lines: api.lines().length,
          'Minutes to read': Math.ceil(words / options.wordsPerMinute),
        }
        const rows = Object.entries(figures).map(([name, figure]) =>
          h('div', {}, h('dt', {}, name), h('dd', {}, figure.toLocaleString())),
        )
        return h('dl', {}, ...rows)
      },
    },
  },
} satisfies Plugin<Options>

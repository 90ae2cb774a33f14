import type { Plugin } from 'virtual:plugins'
import { h } from '../../dom.ts'
import { blocksOf } from './markdown.ts'

export default {
  meta: {
    name: 'preview',
    namespace: 'preview',
    version: '1.0.0',
    apiVersion: 1,
    description: 'Shows the note as it will be read.',
  },
  panels: {
    page: {
      title: 'Preview',
      icon: 'M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12M12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6',
      render: ({ api }) => h('article', {}, ...blocksOf(api.text)),
    },
  },
} satisfies Plugin

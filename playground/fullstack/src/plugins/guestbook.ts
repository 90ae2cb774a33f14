import { appendFileSync, mkdirSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Plugin } from 'virtual:plugins'
import { textForm } from '../controls.ts'

let file: string

export default {
  meta: { name: 'guestbook', namespace: 'guestbook', version: '1.0.0', apiVersion: 1 },
  options: { schema: { type: 'object', properties: { file: { type: 'string' } }, required: ['file'] } },
  setup({ options }) {
    file = options.file
    mkdirSync(dirname(file), { recursive: true })
    appendFileSync(file, '')
  },
  routes: {
    guestbook: {
      title: 'Guestbook',
      get: () => readFileSync(file, 'utf8').split('\n').filter(Boolean).slice(-5),
      post(form) {
        const message = form.get('message')?.replace(/\s+/g, ' ').trim()
        if (!message) return 'Write something first.'
        return appendFileSync(file, `${message}\n`)
      },
    },
  },
  panels: {
    sign: {
      route: 'guestbook',
      mount: (footer, send) => footer.append(textForm('Your message', 'Sign', (message) => send({ message }))),
    },
  },
} satisfies Plugin<{ file: string }>

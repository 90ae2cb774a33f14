import type { Plugin } from 'virtual:plugins'
import { textForm } from '../controls.ts'

// Only the route uses these, so nobody finds the answers by reading the page's scripts.
const RIDDLES = [
  { question: 'I stand on a rock and blink all night. What am I?', answer: 'lighthouse' },
  { question: 'Turn me over, and my sand starts work again. What am I?', answer: 'hourglass' },
]
let solved = 0
const current = () => RIDDLES[solved % RIDDLES.length]!

export default {
  meta: { name: 'riddle', namespace: 'riddle', version: '1.0.0', apiVersion: 1 },
  routes: {
    riddle: {
      title: 'Riddle',
      get: () => [current().question, `${solved} solved`],
      post(form) {
        if (!form.get('guess')?.toLowerCase().includes(current().answer)) return 'That is not it.'
        solved++
        return undefined
      },
    },
  },
  panels: {
    guess: {
      route: 'riddle',
      mount: (footer, send) => footer.append(textForm('Your guess', 'Guess', (guess) => send({ guess }))),
    },
  },
} satisfies Plugin

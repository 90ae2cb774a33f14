import { availableParallelism, freemem, totalmem } from 'node:os'
import type { Plugin } from 'virtual:plugins'

const gibibytes = (bytes: number): string => (bytes / 2 ** 30).toFixed(1)

export default {
  meta: { name: 'machine', namespace: 'machine', version: '1.0.0', apiVersion: 1 },
  routes: {
    machine: {
      title: 'This server',
      get: () => [
        `Node ${process.versions.node} on ${availableParallelism()} cores`,
        `${gibibytes(freemem())} of ${gibibytes(totalmem())} GiB free`,
        `Up for ${process.uptime().toFixed(1)} s`,
      ],
    },
  },
  panels: {
    refresh: {
      route: 'machine',
      mount(footer, send) {
        footer.append(
          Object.assign(document.createElement('button'), { textContent: 'Refresh', onclick: () => send() }),
        )
      },
    },
  },
} satisfies Plugin

import { data, defineConfig, fn, ref } from 'unplugin-registry'
import { z } from 'zod'

export default defineConfig({
  name: 'dashboard',
  apiVersion: 1,
  kinds: {
    routes: {
      only: 'server',
      flat: true,
      names: /^[a-z-]+$/,
      shape: {
        title: data(z.string()),
        /** The lines that the server renders into the page. They also answer `GET /api/<id>`. */
        get: fn<() => string[]>(),
        /** Takes the form of `POST /api/<id>`. Text that it returns is a refusal. */
        post: fn<(form: URLSearchParams) => string | void>({ optional: true }),
      },
    },
    panels: {
      only: 'client',
      shape: {
        route: ref('routes'),
        /** Adds controls under the route's lines. `send` posts a form, or with none gets the lines again. */
        mount: fn<(footer: HTMLElement, send: (form?: Record<string, string>) => Promise<boolean>) => void>(),
      },
    },
  },
  // These stay on the server, with the plugin's lifecycle.
  options: { guestbook: { file: '.state/guestbook.txt' } },
})

import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import registry from 'unplugin-registry/vite'
import { defineConfig, type Connect, type Plugin } from 'vite'

type Server = typeof import('./src/server.ts')

const middleware =
  (load: () => Promise<unknown>, template: () => Promise<string>): Connect.NextHandleFunction =>
  (request, response, next) =>
    void load()
      .then((server) => (server as Server).respond(request, response, template))
      .catch(next)

/** Passes what Vite doesn't serve itself to the app: to its sources in dev, and to its build in preview. */
const app: Plugin = {
  name: 'app',
  configureServer: (vite) => () => {
    const template = async () =>
      vite.transformIndexHtml('/', await readFile(join(vite.config.root, 'index.html'), 'utf8'))
    vite.middlewares.use(middleware(() => vite.ssrLoadModule('/src/server.ts'), template))
  },
  configurePreviewServer: (vite) => () => {
    const dist = join(vite.config.root, 'dist')
    const template = () => readFile(join(dist, 'client/index.html'), 'utf8')
    vite.middlewares.use(middleware(() => import(pathToFileURL(join(dist, 'server/server.js')).href), template))
  },
}

export default defineConfig({
  appType: 'custom',
  plugins: [registry(), app],
  builder: {},
  environments: {
    client: { build: { outDir: 'dist/client', sourcemap: true } },
    ssr: { build: { outDir: 'dist/server', rolldownOptions: { input: 'src/server.ts' } } },
  },
})

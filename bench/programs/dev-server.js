import { readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'vite'

/** A dev server that listens on no port. */
export const serve = (plugins, watch) =>
  createServer({
    configFile: false,
    logLevel: 'error',
    plugins,
    optimizeDeps: { noDiscovery: true },
    ssr: { external: ['zod'] },
    server: { middlewareMode: true, ws: false, watch },
  })

/** Gives the file's first command a title that it never had, and returns that. */
export function retitle(file) {
  const title = `Edited at ${process.hrtime.bigint()}`
  writeFileSync(file, readFileSync(file, 'utf8').replace(/title: ".*"/, `title: "${title}"`))
  return title
}

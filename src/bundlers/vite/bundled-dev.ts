import type { ViteDevServer } from 'vite'
import { foldersOf, watchFolders } from '../folder-watcher.ts'
import type { Supplier } from '../supply.ts'

const RELOAD_MS = 3000

/** Vite may be reloading the page for the same edit, and a page that meets a closing server never comes back. */
const pageIsBack = (server: ViteDevServer): Promise<unknown> =>
  new Promise((done) => {
    server.ws.on('connection', done)
    setTimeout(done, RELOAD_MS).unref()
  })

/** A dev server that bundles never loads a generated module again, so a new table takes a new server. */
export async function restartOnChange(server: ViteDevServer, supplier: Supplier): Promise<void> {
  const first = await supplier.next()
  const folders = watchFolders(async () => {
    const supply = await supplier.next().catch(() => undefined)
    if (supply === first || supply?.corrects?.deref() === first)
      return folders.follow(foldersOf(supply.build.watched()))
    folders.close()
    await pageIsBack(server)
    await server.restart()
  })
  folders.follow(foldersOf(first.build.watched()))
  server.httpServer?.once('close', () => folders.close())
}

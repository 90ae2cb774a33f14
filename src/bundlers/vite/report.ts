import type { ViteDevServer } from 'vite'
import type { RegistryOptions } from '../../contract/config.ts'
import type { Builder } from '../../project/build.ts'
import { createBuilder } from '../../project/builder.ts'
import { surroundingsOf } from './surroundings.ts'

/** Serves the report, with both sides in it. Of several registries the first answers, unless `?id=` names another. */
export function serveReport(
  { config, middlewares }: ViteDevServer,
  options: RegistryOptions | undefined,
  id: string,
): void {
  let builder: Builder | undefined

  async function render(): Promise<string> {
    builder ??= createBuilder(options, {
      ...surroundingsOf(config, 'client'),
      isBundler: true,
      side: 'both',
      listsSources: true,
    })
    const [{ renderReport }, build] = await Promise.all([import('../../report/index.ts'), builder.build()])
    return renderReport(build)
  }

  middlewares.use((request, response, next) => {
    const [path, query] = request.url?.split('?') ?? []
    const isReport = path === '/__registry' || path === `${config.base}__registry`
    if (!isReport || (new URLSearchParams(query).get('id') ?? id) !== id) return next()
    const headers = { 'Content-Type': 'text/html; charset=utf-8', 'Cache-Control': 'no-store' }
    render().then((page) => response.writeHead(200, headers).end(page), next)
  })
}

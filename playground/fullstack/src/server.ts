import type { IncomingMessage, ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import { host, routes, type Id } from 'virtual:plugins'

const LARGEST_FORM = 10_000

const escape = (words: string): string => words.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`)

async function cards(): Promise<string> {
  const sections = routes.list().map(async ({ id, data }) => {
    const lines = await routes.invoke(id, 'get', [])
    return `<section id="${id}" aria-label="${escape(data.title)}">
      <h2>${escape(data.title)}</h2>
      <ul>${lines.map((line) => `<li>${escape(line)}</li>`).join('')}</ul>
      <p role="alert"></p>
      <footer></footer>
    </section>`
  })
  return (await Promise.all(sections)).join('')
}

async function answer(id: Id<'routes'>, request: IncomingMessage): Promise<[status: number, body: unknown]> {
  const route = await routes.load(id)
  if (request.method === 'GET') return [200, route.get()]
  if (request.method !== 'POST' || !route.post) return [405, 'This route does not take that method.']
  if (!(Number(request.headers['content-length']) <= LARGEST_FORM)) return [413, 'That is too long.']
  const refusal = route.post(new URLSearchParams(await text(request)))
  return refusal ? [400, refusal] : [200, route.get()]
}

export async function respond(request: IncomingMessage, response: ServerResponse, template: () => Promise<string>) {
  // Only the first call does anything.
  await host.start()
  const [path = ''] = request.url!.split('?')
  const id = /^\/api\/(.+)/.exec(path)?.[1] ?? ''
  if (routes.has(id)) {
    const [status, body] = await answer(id, request)
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
  } else if (path === '/') {
    const page = (await template()).split('<!--cards-->').join(await cards())
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page)
  } else response.writeHead(404).end()
}

import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from '@modelcontextprotocol/sdk/types.js'
import { hooks, tools } from 'virtual:plugins'
import { callTool, refusalOf, type Grants } from './calls.ts'

export function createServer(grants: Grants): Server {
  const server = new Server({ name: 'agent', version: '1.0.0' }, { capabilities: { tools: {} } })

  // All of this is data in the table, so no plugin is loaded.
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools
      .list()
      .filter(({ id }) => !refusalOf(id, grants))
      .map(({ id, data: { description, inputSchema, mutating } }) => ({
        name: id,
        description,
        inputSchema,
        annotations: { readOnlyHint: !mutating },
      })),
  }))

  server.setRequestHandler(CallToolRequestSchema, async ({ params: { name, arguments: args = {} } }) => {
    if (!tools.has(name)) throw new McpError(ErrorCode.InvalidParams, `There is no tool "${name}".`)
    const { outcome, texts } = await callTool(name, args, grants)
    await hooks.call('afterTool', { tool: name, outcome })
    return { isError: outcome !== 'done', content: texts.map((text) => ({ type: 'text', text })) }
  })

  return server
}

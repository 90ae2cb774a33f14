import { code, data, defineConfig, event, fn, gate } from 'unplugin-registry'
import { z } from 'zod'
import { PERMISSIONS, type Agent, type AgentContext, type ToolCall, type ToolOutcome } from './src/api.ts'

export default defineConfig({
  name: 'agent',
  apiVersion: 1,
  api: code<Agent>(),
  builtins: ['./src/builtins/workspace.ts'],
  kinds: {
    tools: {
      // A model sees one list of names, so the build refuses a name that any plugin or built-in already has.
      flat: true,
      names: /^[a-z][a-z0-9]*(_[a-z0-9]+)*$/,
      shape: {
        description: data(z.string().min(1)),
        inputSchema: data(z.object({ type: z.literal('object') }).catchall(z.any())),
        permission: data(z.enum(PERMISSIONS)),
        mutating: data(z.boolean()),
        execute: fn<(args: any, context: AgentContext) => string | Promise<string>>(),
      },
    },
  },
  hooks: {
    beforeTool: gate<ToolCall>({ subject: 'tool' }),
    afterTool: event<ToolOutcome>({ subject: 'tool' }),
  },
  requires: ['teardown', 'health'],
  // Standard output carries the protocol.
  forbid: { imports: ['child_process'], globals: ['console.log', 'process.stdout', 'process.exit'] },
})

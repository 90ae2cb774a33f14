import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv'
import { hooks, host, tools, type Id } from 'virtual:plugins'
import { z } from 'zod'
import type { ToolCall, ToolOutcome } from './api.ts'

/** What the person who started the server allows. */
export interface Grants {
  readonly permissions: readonly string[]
  readonly mayWrite: boolean
}

interface Answer extends Pick<ToolOutcome, 'outcome'> {
  readonly texts: readonly string[]
}

const validator = new AjvJsonSchemaValidator()
const refused = (reason: string): Answer => ({ outcome: 'refused', texts: [reason] })

export function refusalOf(id: Id<'tools'>, { permissions, mayWrite }: Grants): string | undefined {
  const { permission, mutating } = tools.get(id).data
  if (!permissions.includes(permission)) return `"${id}" needs the permission "${permission}".`
  if (mutating && !mayWrite) return `"${id}" changes things, and the server was started without --write.`
  return undefined
}

export async function callTool(id: Id<'tools'>, args: ToolCall['args'], grants: Grants): Promise<Answer> {
  const refusal = refusalOf(id, grants)
  if (refusal) return refused(refusal)

  const { decision, reason, by, input, context } = await hooks.call('beforeTool', { tool: id, args })
  if (decision === 'block') return refused(`Blocked by ${by}: ${reason}`)

  // The arguments are checked as the hooks left them, since those are what the tool gets.
  const { plugin, data } = tools.get(id)
  const { valid, errorMessage } = validator.getValidator(data.inputSchema)(input.args)
  if (!valid) return refused(`Invalid arguments: ${errorMessage}`)

  try {
    const text = await tools.invoke(id, 'execute', [input.args, host.context(plugin)], {
      returns: z.string(),
      timeout: 30_000,
    })
    return { outcome: 'done', texts: [text, ...context] }
  } catch (error) {
    return { outcome: 'failed', texts: [(error as Error).message] }
  }
}

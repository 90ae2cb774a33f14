import type { StandardSchemaV1 } from '@standard-schema/spec'

/** A schema's issues as the cause of a `PluginError`. `joint` goes between the path and the message. */
export function causeOf(issues: readonly StandardSchemaV1.Issue[], root: string, joint = ': '): TypeError {
  const sentences = issues.map(({ path = [], message }) => {
    const keys = path.map((step) => String(typeof step === 'object' ? step.key : step))
    return [root, ...keys].join('.') + joint + message
  })
  return Object.assign(new TypeError(sentences.join('; ')), { issues })
}

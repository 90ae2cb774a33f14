import type { InvokeOptions } from '../contract/runtime/table.ts'
import type { PluginError, PluginErrorCode } from './error.ts'

// A table downloads this file at its first `invoke`. It imports nothing, and is handed `fail`: a chunk that shares a
// module with an entry never loads while that entry waits for it at its top level.

type Fail = (code: PluginErrorCode, what: string, cause?: unknown) => PluginError

const LONGEST_DELAY = 2 ** 31 - 1

export function invoke(
  fail: Fail,
  extension: any,
  field: string | undefined,
  args: readonly unknown[] = [],
  { returns, timeout = Infinity }: InvokeOptions = {},
): Promise<unknown> {
  const where = field ? ` in ${field}` : ''

  async function call(): Promise<unknown> {
    let checked
    try {
      const target = field ? extension[field] : extension
      if (typeof target !== 'function') throw new TypeError(`${field ?? 'it'} is not a function`)
      const result: unknown = await Reflect.apply(target, field ? extension : undefined, args)
      checked = returns ? await returns['~standard'].validate(result) : { value: result }
    } catch (cause) {
      throw fail('PLUGIN_FAILED', `failed${where}`, cause)
    }
    if (!checked.issues) return checked.value
    const faults = checked.issues.map(({ path = [], message }) =>
      [...path.map((step) => String(typeof step === 'object' ? step.key : step)), message].join(': '),
    )
    const cause = Object.assign(new TypeError(faults.join('; ')), { issues: checked.issues })
    throw fail('PLUGIN_FAILED', `gave an invalid result${where}`, cause)
  }

  if (timeout > LONGEST_DELAY) return call()
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(fail('PLUGIN_TIMEOUT', `timed out after ${timeout} ms${where}`)), timeout)
    void call()
      .then(resolve, reject)
      .then(() => clearTimeout(timer))
  })
}

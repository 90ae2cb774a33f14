import type { Entry, InvokeOptions } from '../../contract/runtime/table.ts'
import type { PluginErrorCode } from '../error.ts'
import type { Kit } from '../kit.ts'
import { causeOf } from './issues.ts'

const LONGEST_DELAY = 2 ** 31 - 1

export async function invoke(
  PluginError: Kit['PluginError'],
  entry: Entry,
  field: PropertyKey | undefined,
  args: readonly unknown[] = [],
  { returns, timeout = Infinity }: InvokeOptions = {},
): Promise<any> {
  const extension: any = await entry.load()
  const failure = (code: PluginErrorCode, what: string, cause?: unknown): Error =>
    new PluginError(code, `"${entry.id}" ${what}${field ? ` in ${String(field)}` : ''}`, entry.plugin, entry.id, cause)

  async function call(): Promise<unknown> {
    try {
      const target = field ? extension[field] : extension
      if (typeof target !== 'function' || target === ({} as any)[field!]) throw new TypeError('it is not a function')
      const value: unknown = await Reflect.apply(target, field && extension, args)
      const checked = returns ? await returns['~standard'].validate(value) : { value }
      if (checked.issues) throw causeOf(checked.issues, 'result')
      return checked.value
    } catch (cause) {
      throw failure('PLUGIN_FAILED', 'failed', cause)
    }
  }

  if (timeout > LONGEST_DELAY) return call()
  let timer: NodeJS.Timeout
  return new Promise((resolve, reject) => {
    timer = setTimeout(() => reject(failure('PLUGIN_TIMEOUT', `timed out after ${timeout} ms`)), timeout)
    call().then(resolve, reject)
  }).finally(() => clearTimeout(timer))
}

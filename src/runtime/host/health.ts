import type { Health } from '../../contract/runtime/host.ts'
import { failure } from '../error.ts'
import { isObject } from '../same.ts'
import type { HostedPlugin } from './contents.ts'
import { notStarted, type Session } from './session.ts'

export async function healthOf(hosted: HostedPlugin, session: Session | undefined): Promise<Health> {
  const { name: plugin, setup, health } = hosted
  try {
    if (!session && (setup || health)) throw notStarted()
    if (setup && !session!.lives.get(plugin)?.isUp) {
      if (session!.failures.has(plugin) || !hosted.lazy) throw session!.failures.get(plugin) ?? notStarted(plugin)
      return { plugin, ok: true, message: 'Not set up yet.' }
    }
    if (!health) return { plugin, ok: true, message: '' }
    await session!.use(hosted.sources[0]!)
    const report = await session!.lifeOf(plugin).health()
    if (!isObject(report) || typeof report.ok !== 'boolean')
      throw failure('PLUGIN_FAILED', 'gave no { ok } from health', { plugin })
    return { ...report, plugin, ok: report.ok, message: String(report.message ?? '') }
  } catch (error) {
    return { plugin, ok: false, message: (error as Error).message }
  }
}

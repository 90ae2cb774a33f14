import type { Health } from '../../contract/runtime/host.ts'
import type { Hosted } from './contents.ts'
import { failedIn, notStarted } from './errors.ts'
import type { Session } from './session.ts'

export async function healthOf(hosted: Hosted, session: Session | undefined): Promise<Health> {
  const { name: plugin, setup, health, failure } = hosted
  try {
    if (!session && (setup || health)) throw notStarted()
    if (setup && !hosted.life?.isUp) {
      if (failure || !hosted.lazy) throw failure ?? notStarted(plugin)
      return { plugin, ok: true, message: 'Not set up yet' }
    }
    if (!health) return { plugin, ok: true, message: '' }
    await session!.use(hosted.sources[0]!)
    const report: any = await session!.lifeOf(plugin).call('health')
    if (typeof report?.ok !== 'boolean') throw failedIn(plugin, 'health', 'it must return { ok }')
    return Object.assign({ plugin }, report, { plugin, message: report.message ?? '' })
  } catch (error) {
    return { plugin, ok: false, message: (error as Error).message }
  }
}

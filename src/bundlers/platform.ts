import type { Surroundings } from '../project/build.ts'

/** What `platform` means to esbuild, and to Rolldown, which took the option from it. */
export function platformDefaults(platform: string | undefined): Omit<Surroundings, 'root'> {
  switch (platform) {
    case 'node':
      return { side: 'server', conditions: ['node'], mainFields: ['main', 'module'] }
    case 'browser':
      return { side: 'client', conditions: ['browser'], mainFields: ['browser', 'module', 'main'] }
    default:
      return { conditions: [], mainFields: [] }
  }
}

import type { Side } from '../contract/events.ts'
import type { Build, Findings, Surroundings } from './build.ts'
import { describe } from './findings.ts'

/** With no bundler to say otherwise, a tool sees what a production build will. */
export const TOOL_SURROUNDINGS = {
  side: 'both',
  define: { 'process.env.NODE_ENV': '"production"' },
} satisfies Partial<Surroundings>

function usesSides({ config, model }: Build): boolean {
  if (!config?.coversBothSides) return false
  const { kinds, events } = config.contract
  return [...kinds.values(), ...events.values(), ...(model?.plugins.map(({ meta }) => meta) ?? [])].some(
    ({ only }) => only,
  )
}

/** Some faults show on one side alone, so where no side was chosen and `only` is used, each side is built too. */
export async function findingsOnBothSides(build: Build, buildSide: (side: Side) => Promise<Build>): Promise<Findings> {
  if (!usesSides(build)) return build
  const sides = [await buildSide('server'), await buildSide('client')]
  return describe(
    [build, ...sides].flatMap(({ problems }) => problems),
    build.root,
  )
}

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

type BuildSide = (side: Side) => Promise<Build>

/** Some things show on one side alone, so where no side was chosen and `only` is used, each side is built too. */
export const buildsOfEachSide = async (build: Build, buildSide: BuildSide): Promise<Build[]> =>
  usesSides(build) ? [await buildSide('server'), await buildSide('client')] : []

export async function findingsOnBothSides(build: Build, buildSide: BuildSide): Promise<Findings> {
  const sides = await buildsOfEachSide(build, buildSide)
  return sides.length === 0
    ? build
    : describe(
        [build, ...sides].flatMap(({ problems }) => problems),
        build.root,
      )
}

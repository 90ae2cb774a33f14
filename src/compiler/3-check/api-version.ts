import Range from 'semver/classes/range.js'

/** Whether a plugin's `apiVersion` accepts the host. Nothing if it is no integer and no range. */
export type Accepts = (wanted: unknown) => boolean | undefined

function inRange(version: string, range: string): boolean | undefined {
  try {
    return new Range(range, { includePrerelease: true }).test(version)
  } catch {
    return undefined
  }
}

export function acceptorOf(version: string): Accepts {
  const verdicts = new Map<string, boolean | undefined>()
  return (wanted) => {
    if (typeof wanted === 'number')
      return Number.isSafeInteger(wanted) && wanted >= 0 ? wanted === Number.parseInt(version) : undefined
    if (typeof wanted !== 'string' || wanted.trim() === '') return undefined
    return verdicts.getOrInsertComputed(wanted, () => inRange(version, wanted))
  }
}

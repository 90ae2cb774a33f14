/** What the index exports besides the kinds. */
export const PARTS = ['plugins', 'host', 'hooks', 'configs'] as const

/** No kind can have such a name, as a kind's is an identifier. */
export const inner = (name: string): string => `registry-${name}`

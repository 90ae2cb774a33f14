/** The config as a user writes it. */
export type UserConfig = Readonly<Record<string, unknown>>

export const defineContract = <const C extends UserConfig>(contract: C): C => contract
export const defineConfig = <const C extends UserConfig>(config: C): C => config

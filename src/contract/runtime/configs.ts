export interface ResolvedConfig<Config = Record<string, unknown>> {
  /** The shared configs that the manifest extends, in order, then the manifest, each replacing by top-level key. */
  readonly config: Config
  /** A SHA-256 of `config`, in hex, that ignores the order of keys. */
  readonly identity: string
}

/** The shared configs that plugins offer. */
export interface Configs<Config = Record<string, unknown>> {
  /**
   * Applies a manifest, which is data as a person typed it: `plugins` (names), `extends` (ids of shared configs) and
   * the contract's fields. Rejects with `INVALID_MANIFEST`, which names the key or the id at fault.
   */
  resolve(manifest: unknown): Promise<ResolvedConfig<Config>>
}

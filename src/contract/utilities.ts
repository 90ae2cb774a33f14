/** One object in place of an intersection, which is how an editor then shows it. */
export type Flat<T> = { [K in keyof T]: T[K] } & {}

/** Read-only at every depth. */
export type Frozen<T> = T extends string | number | boolean | null | undefined
  ? T
  : T extends readonly (infer Item)[]
    ? Item[] extends T
      ? readonly Frozen<Item>[]
      : { readonly [K in keyof T]: Frozen<T[K]> }
    : T extends object
      ? { readonly [K in keyof T]: Frozen<T[K]> }
      : T

/** `T[Key]`, or `Otherwise` where `T` has no such key or holds nothing there. */
export type Member<T, Key, Otherwise> = Key extends keyof T
  ? [T[Key]] extends [undefined]
    ? Otherwise
    : Exclude<T[Key], undefined>
  : Otherwise

/** `T`, unless the compiler knows nothing of it, as with an import of JavaScript that has no types. */
export type KnownOr<T, Otherwise> = [unknown] extends [T] ? Otherwise : T

/** `T`, which is not inferred from where a call's result goes. Unlike `NoInfer`, it leaves no trace in that result. */
export type Settled<T> = [T][T extends unknown ? 0 : never]

export type Awaitable<T> = T | PromiseLike<T>

export type AnyFunction = (...args: any[]) => any

export type Empty = Record<never, never>

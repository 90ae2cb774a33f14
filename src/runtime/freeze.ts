/** For JSON. What is frozen already is taken to be so throughout, and isn't read. */
export function deepFreeze<T>(value: T): T {
  if (!Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(deepFreeze)
  return value
}

/** For JSON, which has no cycles. */
export function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value) Object.values(value).forEach(deepFreeze)
  return Object.freeze(value)
}

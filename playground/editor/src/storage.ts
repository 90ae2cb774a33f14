export function recall<Value>(key: string, otherwise: Value): Value {
  const saved = localStorage.getItem(`notes:${key}`)
  return saved === null ? otherwise : JSON.parse(saved)
}

export function remember(key: string, value: unknown): void {
  localStorage.setItem(`notes:${key}`, JSON.stringify(value))
}

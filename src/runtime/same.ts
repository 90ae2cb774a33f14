const tagOf = (value: unknown): string => Object.prototype.toString.call(value)

/** An object that is no array, and none of the platform's, such as a Map or an Error. */
export const isObject = (value: unknown): value is Record<string, any> => tagOf(value) === '[object Object]'

const areAlike = (a: unknown, b: unknown): boolean =>
  Array.isArray(a) ? Array.isArray(b) && a.length === b.length : isObject(a) && isObject(b)

/** Compares objects and arrays by what they hold. A key that holds `undefined` is as good as absent. */
export const isSame = (a: any, b: any): boolean =>
  a === b || (areAlike(a, b) && Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key])))

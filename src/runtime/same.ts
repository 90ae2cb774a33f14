/** An object that is no array, and none of the platform's, such as a Map or an Error. */
export const isObject = (value: unknown): value is Record<string, any> =>
  ({}).toString.call(value) === '[object Object]'

const areAlike = (a: unknown, b: unknown): boolean => (Array.isArray(a) ? Array.isArray(b) : isObject(a) && isObject(b))

/** Compares objects and arrays by what they hold. A key that holds `undefined` is as good as absent. */
export const isSame = (a: any, b: any): boolean =>
  a === b || (areAlike(a, b) && Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key])))

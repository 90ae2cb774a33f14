import { isBuiltin } from 'node:module'
import { posix } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { isAbsolute, normalize } from 'pathe'
import { Obj, slotOf } from '../heap/object.ts'
import type { NativeCall } from '../heap/slot.ts'
import { Unknown } from '../heap/unknown.ts'
import type { Primitive, Value } from '../heap/value.ts'
import { createRequire, MOVED } from '../modules/commonjs.ts'
import { requireCacheOf } from '../modules/require-cache.ts'
import { known, natively } from '../operations/convert.ts'
import { record } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { disk } from './disk.ts'
import { ENVIRONMENT } from './global.ts'
import { type Builtin, type Builtins, giveUp, type Methods, pure, unknowable, unplaced } from './table.ts'
import { createUrl, hrefOf } from './url.ts'

const real = (name: string) => (): object => process.getBuiltinModule(name)!

/** Node turns no object into a path, as the language would: it throws an error of its own. */
const asIs = (realm: Realm, value: Value): Primitive =>
  value instanceof Obj ? giveUp(realm, 'an object is given where Node needs a string') : known(value)

function string(realm: Realm, value: Value): string {
  const given = asIs(realm, value)
  return typeof given === 'string' ? given : giveUp(realm, 'Node needs a string here')
}

const paths: Methods = pure(
  posix,
  'basename dirname extname isAbsolute join normalize relative resolve',
  undefined,
  asIs,
)

/** These two start from the working folder unless they are given absolute paths. */
const fromAbsolute =
  (name: string, needs: 'some' | 'every'): NativeCall =>
  (realm, self, args) =>
    args[needs]((arg) => string(realm, arg).startsWith('/'))
      ? paths[name]!(realm, self, args)
      : giveUp(realm, 'the working folder is only known at run time')

const posixPath: Builtin = {
  real: () => posix,
  takesPaths: true,
  values: (realm) => ({ posix: realm.intrinsic('node:path/posix') }),
  inspects: { ...paths, resolve: fromAbsolute('resolve', 'some'), relative: fromAbsolute('relative', 'every') },
  reads: { parse: (realm, _, [path]) => record(realm, { ...posix.parse(string(realm, path)) }) },
}

/** A path, or a `file:` URL as an object or, with `mayBeHref`, as text. */
function pathOf(realm: Realm, value: Value, mayBeHref = false): string {
  const spelled = spelling(realm, value)
  const isUrl = slotOf(value, 'URL') !== undefined || (mayBeHref && spelled.startsWith('file:'))
  return normalize(isUrl ? natively(realm, () => fileURLToPath(spelled)) : spelled)
}

const spelling = (realm: Realm, value: Value): string =>
  slotOf(value, 'URL') ? hrefOf(realm, value, 'URL') : string(realm, value)

/** The second argument can ask for the paths of Windows. */
function withoutOptions(realm: Realm, [value, options]: readonly Value[]): Value {
  return options === undefined ? value : giveUp(realm, "the options of this conversion aren't followed")
}

const toPath: NativeCall = (realm, _, args) => {
  const url = spelling(realm, withoutOptions(realm, args))
  return natively(realm, () => fileURLToPath(url))
}

const toUrl: NativeCall = (realm, self, args) => {
  const path = fromAbsolute('normalize', 'some')(realm, self, [withoutOptions(realm, args)])
  return createUrl(realm, pathToFileURL(path as string).href)
}

const LEFT_TO_RUN_TIME =
  'in a bundle, `createRequire` loads files at run time, from beside the output; use `import` instead, for JSON too'

const requireFrom: NativeCall = (realm, _, [location]) => {
  if (location instanceof Unknown && location.origin.reason === MOVED) giveUp(realm, LEFT_TO_RUN_TIME)
  const file = pathOf(realm, location, true)
  return isAbsolute(file) ? createRequire(realm, file) : giveUp(realm, '`createRequire` needs an absolute path')
}

export const nodeModules: Builtins = {
  'node:path/posix': posixPath,
  // The paths that the reader hands out have forward slashes, which is only what Node gives elsewhere than on Windows.
  'node:path': process.platform === 'win32' ? { real: real('path'), values: posixPath.values! } : posixPath,
  'node:process': {
    more: ENVIRONMENT,
    // Libraries ask for these three to tell a browser or Electron from Node.
    values: (realm) => ({
      env: unplaced(ENVIRONMENT).with({ type: 'object' }),
      ...(realm.options.keepsPaths && { browser: undefined, type: undefined, __nwjs: undefined }),
    }),
    inspects: {
      cwd: unknowable('the working folder is only known at run time', 'string'),
      emitWarning: () => undefined,
    },
  },
  'node:url': {
    real: real('url'),
    takesPaths: true,
    values: (realm) => ({ URL: realm.intrinsic('URL'), URLSearchParams: realm.intrinsic('URLSearchParams') }),
    inspects: { fileURLToPath: toPath },
    reads: { pathToFileURL: toUrl },
  },
  'node:module': {
    real: real('module'),
    takesPaths: true,
    call: (realm) => giveUp(realm, "`Module` isn't followed"),
    construct: (realm) => giveUp(realm, "`Module` isn't followed"),
    effect: 'anything',
    values: (realm) => ({ Module: realm.intrinsic('node:module') }),
    inspects: { isBuiltin: (realm, _, [name]) => isBuiltin(asIs(realm, name) as string) },
    getters: { _cache: requireCacheOf },
    reads: { createRequire: requireFrom },
  },
  'node:fs': { real: real('fs'), ...disk(pathOf) },
}

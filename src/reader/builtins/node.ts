import { isBuiltin } from 'node:module'
import { posix } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { normalize } from 'pathe'
import { slotOf } from '../heap/object.ts'
import type { NativeCall } from '../heap/slot.ts'
import type { Value } from '../heap/value.ts'
import { createRequire } from '../modules/commonjs.ts'
import { known, natively } from '../operations/convert.ts'
import { record } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { disk } from './disk.ts'
import { ENVIRONMENT } from './global.ts'
import { type Builtin, type Builtins, giveUp, pure, text, unknowable, unplaced } from './table.ts'
import { createUrl } from './url.ts'

const real = (name: string) => (): object => process.getBuiltinModule(name)!

const paths = pure(posix, 'basename dirname extname isAbsolute join normalize relative resolve')

/** These two start from the working folder unless they are given absolute paths. */
const fromAbsolute =
  (name: string, needs: 'some' | 'every'): NativeCall =>
  (realm, self, args) =>
    args[needs]((arg) => text(realm, arg).startsWith('/'))
      ? paths[name]!(realm, self, args)
      : giveUp(realm, 'the working folder is only known at run time')

const posixPath: Builtin = {
  real: () => posix,
  takesPaths: true,
  values: (realm) => ({ posix: realm.intrinsic('node:path/posix') }),
  inspects: { ...paths, resolve: fromAbsolute('resolve', 'some'), relative: fromAbsolute('relative', 'every') },
  reads: { parse: (realm, _, [path]) => record(realm, { ...posix.parse(text(realm, path)) }) },
}

/** A path, or a `file:` URL as an object or, with `mayBeHref`, as text. */
function pathOf(realm: Realm, value: Value, mayBeHref = false): string {
  const spelled = text(realm, value)
  const isUrl = slotOf(value, 'URL') !== undefined || (mayBeHref && spelled.startsWith('file:'))
  return normalize(isUrl ? natively(realm, () => fileURLToPath(spelled)) : spelled)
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
    inspects: { fileURLToPath: (realm, _, [url]) => natively(realm, () => fileURLToPath(text(realm, url))) },
    reads: {
      pathToFileURL: (realm, _, args) =>
        createUrl(
          realm,
          pathToFileURL(known(fromAbsolute('normalize', 'some')(realm, undefined, args.slice(0, 1))) as string).href,
        ),
    },
  },
  'node:module': {
    real: real('module'),
    takesPaths: true,
    call: (realm) => giveUp(realm, "`Module` isn't followed"),
    construct: (realm) => giveUp(realm, "`Module` isn't followed"),
    effect: 'anything',
    values: (realm) => ({ Module: realm.intrinsic('node:module') }),
    inspects: { isBuiltin: (realm, _, [name]) => isBuiltin(text(realm, name)) },
    reads: { createRequire: (realm, _, [file]) => createRequire(realm, pathOf(realm, file, true)) },
  },
  'node:fs': { real: real('fs'), ...disk(pathOf) },
}

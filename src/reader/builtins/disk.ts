import { folderOf, isInside } from '../../shared/paths.ts'
import { Obj } from '../heap/object.ts'
import type { Value } from '../heap/value.ts'
import { known } from '../operations/convert.ts'
import { get } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { type Builtin, giveUp } from './table.ts'

const LATER = 'the disk is only known at run time'

/** A package's own files are as fixed as its source, until the module does something else with the disk. */
export function disk(pathOf: (realm: Realm, value: Value) => string): Builtin {
  const ownPath = (realm: Realm, value: Value): string => {
    const path = pathOf(realm, value).replace(/\/$/, '')
    const folder = realm.files.packageOf(realm.file)?.folder ?? folderOf(realm.file)
    const isOwn = realm.options.keepsPaths && (path === folder || isInside(folder, path))
    return isOwn && !realm.modules.isDiskInDoubt ? path : giveUp(realm, LATER)
  }
  return {
    onUnlisted: (realm) => realm.modules.doubtDisk(),
    inspects: { existsSync: (realm, _, [path]) => realm.files.realPath(ownPath(realm, path)) !== undefined },
    reads: {
      readFileSync(realm, _, [path, options]) {
        const encoding = known(options instanceof Obj ? get(realm, options, 'encoding') : options)
        const file = ownPath(realm, path)
        // Other text may start with a byte order mark, which `Files` drops.
        const content =
          /^utf-?8$/i.test(String(encoding)) && file.endsWith('.json') ? realm.files.read(file) : undefined
        if (content?.type !== 'text') return giveUp(realm, LATER)
        realm.allowString(content.text.length)
        return content.text
      },
      readdirSync(realm, _, [path, options]) {
        const entries = options === undefined ? realm.files.list(ownPath(realm, path)) : undefined
        return entries ? realm.array(entries.map(({ name }) => name)) : giveUp(realm, LATER)
      },
    },
  }
}

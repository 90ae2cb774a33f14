import type { FolderEntry } from '../../shared/files.ts'
import { folderOf, isInside, nameOf } from '../../shared/paths.ts'
import { Obj } from '../heap/object.ts'
import type { Value } from '../heap/value.ts'
import { known, toBoolean } from '../operations/convert.ts'
import { enumerableNames } from '../operations/own.ts'
import { get, record } from '../operations/properties.ts'
import type { Realm } from '../realm.ts'
import { type Builtin, giveUp } from './table.ts'

const LATER = 'the disk is only known at run time'

/** A package's own files are as fixed as its source, until the module does something else with the disk. */
export function disk(pathOf: (realm: Realm, value: Value) => string): Builtin {
  const ownPath = (realm: Realm, value: Value): string => {
    const path = pathOf(realm, value).replace(/\/$/, '')
    const isIn = (file: string): boolean => isInside(realm.files.packageOf(file)?.folder ?? folderOf(file), `${path}/`)
    const isOwn = realm.options.keepsPaths && [realm.file, realm.era.module.file].some(isIn)
    return isOwn && !realm.modules.isDiskInDoubt ? path : giveUp(realm, LATER)
  }
  const stat = (realm: Realm, value: Value, followsLinks: boolean): Obj => {
    const path = ownPath(realm, value)
    const entry = realm.files.list(folderOf(path))?.find(({ name, type }) => name === nameOf(path) && type !== 'broken')
    const stats = describe(realm, entry ?? giveUp(realm, LATER), followsLinks)
    stats.toChange().delete('name')
    return stats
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
          (encoding === 'utf8' || encoding === 'utf-8') && file.endsWith('.json') ? realm.files.read(file) : undefined
        if (content?.type !== 'text') return giveUp(realm, LATER)
        realm.allowString(content.text.length)
        return content.text
      },
      readdirSync(realm, _, [path, options]) {
        const [option, ...others] = options instanceof Obj ? known(enumerableNames(realm, options)) : [known(options)]
        const isSimple = others.length === 0 && (option === undefined || option === 'withFileTypes')
        const entries = (isSimple && realm.files.list(ownPath(realm, path))) || giveUp(realm, LATER)
        const hasTypes = option !== undefined && known(toBoolean(get(realm, options, 'withFileTypes')))
        return realm.array(entries.map((entry) => (hasTypes ? describe(realm, entry, false) : entry.name)))
      },
      statSync: (realm, _, [path]) => stat(realm, path, true),
      lstatSync: (realm, _, [path]) => stat(realm, path, false),
    },
  }
}

/** A `Dirent` or a `Stats`, of which only the name and the type are known. */
function describe(realm: Realm, { name, type, isLink }: FolderEntry, followsLinks: boolean): Obj {
  const kind = isLink && !followsLinks ? 'link' : type
  const test = (wanted: string) => realm.native({ name: '', effect: 'inspects', call: () => kind === wanted })
  const made = record(realm, { name, isFile: test('file'), isDirectory: test('folder'), isSymbolicLink: test('link') })
  made.more = realm.unknown(LATER)
  return made
}

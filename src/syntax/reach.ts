import type { ImportDeclaration, NewExpression, Node, Program } from 'oxc-parser'
import { allReferences, declaringScope, type Scope } from './scopes.ts'
import { type Sighting, type Traced, Tracer } from './tracer.ts'
import { isTypeOnly, nameOf, type Path, stringOf } from './tree.ts'

export interface Import {
  /** Nothing where it is computed, or where `require` itself is passed on. */
  readonly specifier: string | undefined
  /** The specifier with its quotes, or the expression that stands for it. */
  readonly start: number
  readonly end: number
  readonly by: 'import' | 'require'
  /** Whether it loads only when the code gets there: `import()`, a worker, and any `require`. */
  readonly isDynamic: boolean
}

export interface GlobalUse {
  /** As far as the text spells it out: `fetch`, `process.env.HOME`. `window.fetch` is listed as `fetch` too. */
  readonly name: string
  readonly start: number
  readonly end: number
}

/** What a module reaches for outside itself, in the order of its text. */
export interface Reach {
  readonly imports: readonly Import[]
  readonly globals: readonly GlobalUse[]
}

const GLOBAL_OBJECT = /^(?:(?:globalThis|window|self|global)\.)+/
/** Marks the origin of a value that came from no global. */
const LOADED = 'loaded:'
const LOADER =
  /^(?:loaded:)?(?:require|(?:module(?:\.parent)*|require\.main|process\.mainModule)\.require|process\.getBuiltinModule)$/
const LOADER_FACTORY = /^loaded:module(?:\.Module)*\.createRequire$/
const LOADS_BY_PATTERN = /^(?:loaded:meta\.(?:glob|webpackContext)|require\.context)$/

/** Gives a module's imports and globals exactly, however they are spelled, with shadowing respected. */
export function reachOf(program: Program): Reach {
  const imports: Import[] = []
  const globals: GlobalUse[] = []
  const loads: [Path, Scope][] = []
  const { references } = allReferences(program, (path, scope) => {
    if (sourceOf(path.node) || isImportMeta(path.node)) loads.push([path, scope])
  })
  const tracer = new Tracer(references)

  function addImport(source: Node, by: Import['by'], isDynamic: boolean): string | undefined {
    const specifier = stringOf(source)
    imports.push({ specifier, start: source.start, end: source.end, by, isDynamic })
    return originOfModule(specifier)
  }

  function addGlobal({ origin, path: { node } }: Sighting): void {
    if (origin.startsWith(LOADED)) return
    for (const name of new Set([origin, plainName(origin)])) {
      globals.push({ name, start: node.start, end: node.end })
    }
  }

  for (const [path, scope] of loads) {
    const { node } = path
    if (isImportMeta(node)) {
      tracer.add({ origin: `${LOADED}meta`, path, scope })
      continue
    }
    const by = node.type === 'TSImportEqualsDeclaration' ? 'require' : 'import'
    const origin = addImport(sourceOf(node)!, by, by === 'require' || node.type.endsWith('Expression'))
    if (origin === undefined) continue
    if (node.type === 'ImportExpression') tracer.add({ origin, path, scope })
    else if (node.type === 'TSImportEqualsDeclaration') tracer.store(node.id, { origin, path, scope })
    else if (node.type === 'ImportDeclaration') traceBindings(tracer, node, { origin, path, scope })
  }
  for (const { name, path, scope } of references) {
    if (name !== 'this' && !declaringScope(name, scope)) tracer.add({ origin: name, path, scope, isNamedHere: true })
  }

  for (const sighting of tracer.sightings()) {
    const { path, scope, isCalled, isLost } = sighting
    if (sighting.isNamedHere) addGlobal(sighting)
    const name = plainName(sighting.origin)
    const call = isCalled ? path.parent : undefined
    const source = call && 'arguments' in call.node ? call.node.arguments[0] : undefined
    if (call && source && LOADER.test(name)) {
      const origin = addImport(source, 'require', true)
      if (origin !== undefined) tracer.add({ origin, path: call, scope })
    } else if (call && LOADER_FACTORY.test(name)) {
      tracer.add({ origin: `${LOADED}require`, path: call, scope })
    } else if ((isCalled || isLost) && loadsModules(name)) {
      imports.push({ specifier: undefined, start: path.node.start, end: path.node.end, by: 'require', isDynamic: true })
    }
  }
  return { imports: inOrder(imports, 'specifier'), globals: inOrder(globals, 'name') }
}

function sourceOf(node: Node): Node | null | undefined {
  switch (node.type) {
    case 'ImportExpression':
    case 'ExportAllDeclaration':
      return node.source
    case 'ImportDeclaration':
    case 'ExportNamedDeclaration':
      return node.specifiers.length > 0 && node.specifiers.every(isTypeOnly) ? undefined : node.source
    case 'TSImportEqualsDeclaration':
      return node.moduleReference.type === 'TSExternalModuleReference' ? node.moduleReference.expression : undefined
    case 'NewExpression':
      return workerSource(node)
    default:
      return undefined
  }
}

const isImportMeta = (node: Node): boolean => node.type === 'MetaProperty' && node.meta.name === 'import'

/** Bundlers take `new Worker(new URL('./a.js', import.meta.url))` for an import. */
function workerSource({ callee, arguments: [url] }: NewExpression): Node | undefined {
  const isWorker = callee.type === 'Identifier' && (callee.name === 'Worker' || callee.name === 'SharedWorker')
  if (!isWorker || url?.type !== 'NewExpression') return undefined
  const [source, base] = url.arguments
  return base?.type === 'MemberExpression' && isImportMeta(base.object) ? source : undefined
}

/** Only these two modules hand out a `require`. `node:process` is the global of that name. */
function originOfModule(specifier: string | undefined): string | undefined {
  const name = specifier?.replace(/^node:/, '')
  return name === 'process' ? name : name === 'module' ? LOADED + name : undefined
}

function traceBindings(tracer: Tracer, { specifiers }: ImportDeclaration, module: Traced): void {
  for (const specifier of specifiers) {
    if (isTypeOnly(specifier)) continue
    if (specifier.type !== 'ImportSpecifier') tracer.store(specifier.local, module)
    else tracer.storeMember(specifier.imported, nameOf(specifier.imported, false), specifier.local, module)
  }
}

function plainName(origin: string): string {
  return origin.replace(GLOBAL_OBJECT, '').replace(/^(loaded:module|process)\.default\b/, '$1')
}

function loadsModules(name: string): boolean {
  const callee = name.replace(/\.(?:apply|bind|call)$/, '')
  return LOADER.test(callee) || LOADER_FACTORY.test(callee) || LOADS_BY_PATTERN.test(callee)
}

/** A variable may hold one value by two ways, and is then seen twice. */
function inOrder<T extends { start: number; end: number }>(found: readonly T[], key: keyof T): T[] {
  const distinct = new Map(found.map((item) => [`${item.start} ${item.end} ${String(item[key])}`, item]))
  return [...distinct.values()].sort((a, b) => a.start - b.start)
}

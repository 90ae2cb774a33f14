import type { Node } from 'oxc-parser'
import type { Binding, Outline } from './outline.ts'

const PRAGMA = /@(jsx|jsxFrag|jsxRuntime|jsxImportSource)[ \t]+([^\s*]+)/g

export interface JsxSettings {
  /** The file's pragmas, each in a comment of its own. */
  readonly pragmas: readonly string[]
  /** The names that compiled JSX may refer to. */
  readonly names: readonly string[]
}

/** Between a module's statements there are only comments. Just the pragmas are taken, since the rest may be private. */
export function jsxSettingsOf(text: string, statements: readonly Node[], outline: Outline): JsxSettings {
  if (outline.items.every(({ jsx }) => jsx.length === 0)) return { pragmas: [], names: [] }
  const found = [...gapsBetween(text, statements).matchAll(PRAGMA)]
  const named = found.filter(([, key]) => key === 'jsx' || key === 'jsxFrag').map((match) => match[2]!.split('.')[0]!)
  return {
    pragmas: found.map(([pragma]) => `/** ${pragma} */`),
    names: [...named, ...possibleFactories(text, outline)],
  }
}

/** A bundler's settings may name any factory. It has one of the customary names, or is imported for no visible reason. */
function possibleFactories(text: string, { links, bindings }: Outline): string[] {
  const imports = links.filter((link) => link.type === 'ImportDeclaration')
  // Types are not in the tree, so this looks at words.
  const words = new Set(gapsBetween(text, imports).match(/[\w$]+/g))
  const unexplained = imports
    .map(({ specifiers }) => specifiers.map(({ local }) => local.name))
    .filter((names) => !names.some((name) => words.has(name)))
  // A variable may just happen to be called `h`.
  const isOnlyCalled = ({ uses }: Binding) => uses.every(({ type, keys }) => type === 'called' && keys.length === 0)
  const customary = ['h', 'createElement', 'jsx', 'Fragment'].filter((name) => {
    const binding = bindings.get(name)
    return binding && (binding.imported || isOnlyCalled(binding))
  })
  return ['React', ...customary, ...unexplained.flat()]
}

const gapsBetween = (text: string, nodes: readonly Node[]): string =>
  [...nodes, undefined].map((node, index) => text.slice(nodes[index - 1]?.end ?? 0, node?.start)).join('\n')

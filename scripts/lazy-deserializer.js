// oxc parses into a buffer, and its generated deserializer turns the whole buffer into objects, which takes several
// times as long as the parse. This plugin, for Rolldown and Vitest, bundles that deserializer with a few changes, so
// that types and comments are never built and a function is built on demand. oxc-parser is pinned; each
// change fails the build if it no longer applies, and test/syntax/parse.test.ts compares the trees with oxc's own.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'

/** oxc's generated files, which are bundled rather than loaded one by one. */
export const OXC_GENERATED = /^oxc-parser\/src-js\/generated\//

const { resolve } = createRequire(import.meta.url)
const read = (specifier) => readFileSync(resolve(specifier), 'utf8')

const definitionOf = (name) =>
  new RegExp(`(?<=^  deserialize${name} = )[^]*?(?=,\\n  deserialize\\w+ = |;\\n+\\S)`, 'm')

const CHANGES = [
  [/^export const deserialize = [^]*?(?=^  deserializeProgram = )/m, 'const '],
  [/^  deserialize(Function|ArrowFunctionExpression) = /gm, '  build$1 = '],
  ...['TSType', 'TSInterfaceBody', 'OptionBoxTSTypeParameterDeclaration', 'OptionBoxTSTypeParameterInstantiation'].map(
    (name) => [definitionOf(name), '() => null'],
  ),
  [definitionOf('VecComment'), '() => []'],
  [definitionOf('EcmaScriptModule'), '(pos) => ({ hasModuleSyntax: uint8[pos + 96] !== 0 })'],
  [
    /(?<=name:)\s+nameStrPos >= lastNonAscii[^]*?deserializeStrSlow\(nameStrPos, nameStrLen\)/g,
    ' nameAt(nameStrPos, nameStrLen)',
  ],
  // The text of each literal, and fields that are always empty.
  [/^ +raw: int32.*,\n/gm, ''],
  [/^ +(?:decorators: \[\]|optional: false|typeAnnotation: null),\n/gm, ''],
]

// Stands in for oxc's entry point (see src/syntax/oxc.d.ts), and for its two functions above. The offsets are theirs.
const ADDITIONS = `
// Reusing a name's string spares hashing it again at each use as a key.
const recentNames = Array(4096).fill("");
const nameAt = (pos, length) => {
  if (pos < lastNonAsciiCharEndPos) return deserializeStrSlow(pos, length);
  // A longer one is a view of its text, and would keep that alive.
  if (length > 12) return sourceTextLatin.substr(pos - sourceStartPos, length);
  const slot = (length + uint8[pos] * 31 + uint8[pos + (length >> 1)] * 157 + uint8[pos + length - 1] * 811) & 4095;
  const recent = recentNames[slot];
  if (recent.length === length && sourceTextLatin.startsWith(recent, pos - sourceStartPos)) return recent;
  return (recentNames[slot] = sourceTextLatin.substr(pos - sourceStartPos, length));
};

let defer;
const deserializeFunction = (pos) => defer({
  type: deserializeFunctionType(pos + 88), id: deserializeOptionBindingIdentifier(pos + 16),
  generator: uint8[pos + 89] !== 0, async: uint8[pos + 90] !== 0, expression: false,
  start: int32[pos >> 2], end: int32[(pos >> 2) + 1],
}, pos - sourceStartPos);
const deserializeArrowFunctionExpression = (pos) => defer({
  type: "ArrowFunctionExpression", id: null,
  generator: false, async: uint8[pos + 56] !== 0, expression: uint8[pos + 40] !== 64,
  start: int32[pos >> 2], end: int32[(pos >> 2) + 1],
}, pos - sourceStartPos);

export function deserialize(firstBuffer, text, firstStart, byteLength, deferrer) {
  const asciiUntil = firstBuffer.int32[536870893], asciiFrom = firstBuffer.int32[536870894];
  const latin = text.length === byteLength ? text : latin1Slice.call(firstBuffer, firstStart, firstStart + byteLength);
  function enter(buffer, start) {
    ({ int32, float64 } = uint8 = buffer);
    sourceText = text;
    sourceTextLatin = latin;
    sourceStartPos = start;
    firstNonAsciiPos = start + asciiUntil;
    lastNonAsciiCharEndPos = start + asciiFrom;
    defer = deferHere;
  }
  const deferHere = deferrer((buffer, start, type, offset) => {
    enter(buffer, start);
    return (type === "ArrowFunctionExpression" ? buildArrowFunctionExpression : buildFunction)(start + offset);
  });
  enter(firstBuffer, firstStart);
  return deserializeRawTransferData(int32[536870890]);
}
`

function change(source) {
  for (const [pattern, replacement] of CHANGES) {
    if (source.search(pattern) < 0) throw new Error(`oxc's deserializer no longer matches ${pattern}`)
    source = source.replace(pattern, replacement)
  }
  return source + ADDITIONS
}

export function lazyDeserializer() {
  const prefix = '\0lazy-deserializer:'
  return {
    name: 'lazy-deserializer',
    enforce: 'pre',
    resolveId: { filter: { id: OXC_GENERATED }, handler: (specifier) => prefix + specifier },
    load: {
      filter: { id: new RegExp(`^${prefix}`) },
      handler(id) {
        const specifier = id.slice(prefix.length)
        if (!specifier.includes('/deserialize/')) return read(specifier)
        return `/*! Adapted from oxc-parser.\n\n${read('oxc-parser/LICENSE')}*/\n${change(read(specifier))}`
      },
    },
  }
}

// Compiling the parser and the reader takes longer than reading a small project with them, and V8 can only be handed the
// bytecode of a script. This Rolldown plugin moves the code of such a chunk into a script of one function, and leaves the
// imports and exports behind in a module that calls it (see src/project/bytecode.ts).
import MagicString from 'magic-string'
import { parseSync } from 'oxc-parser'

function split(code, scriptName) {
  const { staticImports, staticExports, dynamicImports, importMetas } = parseSync('chunk.mjs', code).module
  const textOf = ({ start, end }) => code.slice(start, end)
  const namesIn = (statements) => statements.flatMap(({ entries }) => entries.map(({ localName }) => localName.value ?? localName.name))
  const imported = namesIn(staticImports).join(', ')
  const exported = [...new Set(namesIn(staticExports))].join(', ')

  const body = new MagicString(code)
  for (const { start, end } of [...staticImports, ...staticExports]) body.remove(start, end)
  for (const { start, end } of importMetas) body.update(start, end, '__importMeta')
  for (const { start } of dynamicImports) body.update(start, start + 'import'.length, '__import')

  const run = `runScript(new URL('${scriptName}', import.meta.url))`
  return {
    script: `(function (__importMeta, __import, ${imported}) {\n'use strict';\n${body.toString()}\nreturn { ${exported} };\n})\n`,
    module: [
      ...staticImports.map(textOf),
      `import { runScript } from './run-script.js';`,
      `const { ${exported} } = ${run}(import.meta, (specifier) => import(specifier), ${imported});`,
      ...staticExports.map(textOf),
    ].join('\n'),
  }
}

export function cachedChunks(names) {
  return {
    name: 'cached-chunks',
    generateBundle(_, bundle) {
      for (const chunk of Object.values(bundle).filter(({ name, isDynamicEntry }) => !isDynamicEntry && names.includes(name))) {
        const fileName = `script-${chunk.name}.js`
        const { script, module } = split(chunk.code, fileName)
        chunk.code = module
        this.emitFile({ type: 'asset', fileName, source: script })
      }
    },
  }
}

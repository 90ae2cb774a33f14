// Compiling the parser and the reader takes longer than reading a small project with them, and V8 can only be handed the
// bytecode of a script. This Rolldown plugin moves the code of such a chunk into a script of one function, and leaves the
// imports and exports behind in a module that calls it (see src/project/bytecode.ts).
import MagicString from 'magic-string'
import { parseSync } from 'oxc-parser'

function split(code, scriptName, importOfRunScript) {
  const { staticImports, staticExports, dynamicImports, importMetas } = parseSync('chunk.mjs', code).module
  const textOf = ({ start, end }) => code.slice(start, end)
  const namesIn = (statements) =>
    statements.flatMap(({ entries }) => entries.map(({ localName }) => localName.value ?? localName.name))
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
      importOfRunScript,
      `const { ${exported} } = ${run}(import.meta, (specifier) => import(specifier), ${imported});`,
      ...staticExports.map(textOf),
    ].join('\n'),
  }
}

const RUNNER = 'runner.js'

/** `runner` is the module that exports `runScript`. */
export function cachedChunks(names, runner) {
  return {
    name: 'cached-chunks',
    buildStart() {
      this.emitFile({ type: 'chunk', id: runner, fileName: RUNNER })
    },
    generateBundle(_, bundle) {
      // It only re-exports from the chunk that the others can import by themselves.
      const importOfRunScript = bundle[RUNNER].code.match(/^export (\{.*\brunScript\b.* from .*)/m)[1]
      delete bundle[RUNNER]
      for (const chunk of Object.values(bundle)) {
        if (chunk.isDynamicEntry || !names.includes(chunk.name)) continue
        const fileName = `script-${chunk.name}.js`
        const { script, module } = split(chunk.code, fileName, `import ${importOfRunScript}`)
        chunk.code = module
        this.emitFile({ type: 'asset', fileName, source: script })
      }
    },
  }
}

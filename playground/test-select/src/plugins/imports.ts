import { init, parse } from 'es-module-lexer'
import type { Plugin } from 'virtual:plugins'
import { edgesFromScripts } from './_scripts.ts'

export default {
  meta: { name: 'imports', namespace: 'imports', version: '1.0.0', apiVersion: 1 },
  edgeProviders: {
    modules: {
      description: 'A module needs what it imports',
      capabilities: { deterministic: true, deletedFiles: true },
      async edges(project) {
        await init()
        return edgesFromScripts(project, (text, file) =>
          parse(text, file)[0].flatMap(({ specifier }) => specifier ?? []),
        )
      },
    },
  },
} satisfies Plugin

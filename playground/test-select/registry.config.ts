import { data, defineConfig, fn } from 'unplugin-registry'
import { z } from 'zod'
import type { Edge, Project } from './src/api.ts'

export default defineConfig({
  name: 'test-select',
  apiVersion: 1,
  builtins: ['./src/builtins/runners.ts'],
  kinds: {
    edgeProviders: {
      shape: { description: data(z.string()), edges: fn<(project: Project) => Edge[] | Promise<Edge[]>>() },
      capabilities: {
        /** The same files always give the same edges. */
        deterministic: 'required',
        /** It still gives an edge to a file that has been deleted. */
        deletedFiles: 'advisory',
      },
    },
    runners: {
      // A runner says which command is run, and that is not for a plugin to decide.
      builtinOnly: true,
      shape: { tests: data(z.string()), command: data(z.array(z.string())) },
    },
  },
})

import { defineConfig } from 'rolldown'
import registry from 'unplugin-registry/rolldown'

export default defineConfig({
  input: 'src/main.ts',
  platform: 'node',
  external: [/^@modelcontextprotocol\//, 'zod'],
  plugins: [registry()],
  output: { dir: 'dist', cleanDir: true },
})

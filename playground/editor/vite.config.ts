import registry from 'unplugin-registry/vite'
import { defineConfig } from 'vite'

export default defineConfig({ plugins: [registry()] })

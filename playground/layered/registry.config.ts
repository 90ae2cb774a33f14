import { data, defineConfig, fn } from 'unplugin-registry'
import { z } from 'zod'
import type { Shelf } from './src/api.ts'

export default defineConfig({
  name: 'shelf',
  apiVersion: 1,
  kinds: {
    tools: {
      flat: true,
      // Taking a tool's name needs an explicit `overrides`.
      collisions: 'override',
      shape: {
        description: data(z.string()),
        takes: data(z.array(z.string()), { default: [] }),
        run: fn<(shelf: Shelf, ...words: string[]) => Promise<string[]>>(),
      },
    },
    providers: {
      flat: true,
      // A later provider of the same name replaces the earlier one.
      collisions: 'replace',
      shape: {
        description: data(z.string()),
        list: fn<(place: string) => Promise<string[]>>(),
        size: fn<(place: string, name: string) => Promise<number>>(),
        read: fn<(place: string, name: string) => Promise<string>>(),
      },
    },
  },

  // The layers, first to last.
  builtins: ['./src/builtins/basics.ts', './src/builtins/disk.ts'],
  dirs: ['user', { path: '~/.config/shelf/plugins', optional: true }, { path: 'fetched', acknowledge: true }],
  after: ['after'],
})

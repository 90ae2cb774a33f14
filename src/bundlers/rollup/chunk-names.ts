import type { OutputOptions } from 'rolldown'

/** A chunk's name is its module's, query and all, with or without the odd characters replaced. */
const OF_SLICE = /^([^/]+)\.\w+[?_]slice[=_]([\w-]+)[&_]lang$/

/** Makes `[name]` stand for `shop.panels` where it would be `shop.ts_slice_panels_lang`. */
export function withSliceNames(output: OutputOptions): OutputOptions {
  const { chunkFileNames = '[name]-[hash].js' } = output
  return {
    ...output,
    chunkFileNames(chunk) {
      const pattern = typeof chunkFileNames === 'string' ? chunkFileNames : chunkFileNames(chunk)
      if (!OF_SLICE.test(chunk.name)) return pattern
      return pattern.replaceAll('[name]', chunk.name.replace(OF_SLICE, '$1.$2').replace(/[^\w.-]/g, '_'))
    },
  }
}

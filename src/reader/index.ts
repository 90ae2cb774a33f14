import type { Files } from '../shared/files.ts'
import type { Reader, ReaderOptions } from './seen.ts'

export function createReader(_files: Files, _options: ReaderOptions): Reader {
  throw new Error('The reader is not written yet.')
}

export { initialize, load, resolve } from './node/hooks/thread.ts'

export { runScript } from './project/bytecode.ts'

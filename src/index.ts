export { defineConfig, defineContract } from './contract/config.ts'
export { event, gate } from './contract/events.ts'
export { code, data, fn, ref } from './contract/fields.ts'

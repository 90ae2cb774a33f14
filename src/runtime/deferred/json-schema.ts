export { compileJsonSchema } from '../../shared/json-schema.ts'

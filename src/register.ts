import { register } from './node/register.ts'

await register()

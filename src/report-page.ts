import { start } from './report/page/index.ts'

start()

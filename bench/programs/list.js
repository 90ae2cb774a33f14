// list.js <esbuild | jiti>
import { execute } from './execute.js'
import { printAnswer, rowsOf } from './report.js'

printAnswer({ extensions: rowsOf(await execute(process.argv[2])) })

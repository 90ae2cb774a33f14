import fs from 'node:fs'
import { join } from 'node:path'
import { CHECKOUT, type Project } from './project.ts'

export const COMPILERS = ['typescript', 'typescript-5']

const STRICT = { strict: true, noEmit: true, target: 'es2022', module: 'nodenext', types: [], skipLibCheck: true }

/** What `tsc` prints for a project's `src`, which is nothing where all is well. */
export async function typeErrors(project: Project, compiler: string, options = {}, include = ['src']) {
  const file = `tsconfig.${compiler}.json`
  fs.writeFileSync(join(project.root, file), JSON.stringify({ compilerOptions: { ...STRICT, ...options }, include }))
  const { status, stdout, stderr } = await project.node(join(CHECKOUT, 'node_modules', compiler, 'bin/tsc'), '-p', file)
  return status === 0 ? stdout : stdout + stderr || `exit ${status}`
}

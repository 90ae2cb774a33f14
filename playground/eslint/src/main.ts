import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { rules } from 'virtual:plugins'

function listRules(): void {
  for (const { plugin, name, data } of rules) {
    const { docs, fixable } = data.meta
    console.log(`${`${plugin}/${name}`.padEnd(48)} ${docs.description}${fixable ? ' (fixable)' : ''}`)
  }
}

async function lint(files: string[], configFile: string, asJson: boolean): Promise<void> {
  const { createLinter } = await import('./linter.ts')
  const check = await createLinter(createRequire(import.meta.url)(resolve(configFile)))
  for (const file of files) {
    const messages = check(await readFile(file, 'utf8'), file)
    if (messages.some(({ severity }) => severity === 2)) process.exitCode = 1
    for (const found of messages) {
      const { line, column, severity, message, ruleId } = found
      const text = `${file}:${line}:${column} ${severity === 2 ? 'error' : 'warning'} ${message}`
      console.log(asJson ? JSON.stringify({ file, ...found }) : text + (ruleId ? ` [${ruleId}]` : ''))
    }
  }
}

try {
  const { values, positionals: files } = parseArgs({
    allowPositionals: true,
    options: { config: { type: 'string', default: 'sample/rules.json' }, json: { type: 'boolean', default: false } },
  })
  if (files.length === 0) listRules()
  else await lint(files, values.config, values.json)
} catch (error) {
  console.error((error as Error).message)
  process.exitCode = 2
}

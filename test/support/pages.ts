import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { CHECKOUT, writeTree } from './project.ts'

type Step = { file: string; text: string } | { command: string; output: string }

/** A page's examples: each fenced block with `file=` is a file, and each `$` line of a console block is a command. */
export function stepsOf(page: string): Step[] {
  const blocks = readFileSync(join(CHECKOUT, page), 'utf8').matchAll(/^```(\w+)(?: file=(\S+))?\n([^]*?)^```$/gm)
  return [...blocks].flatMap(([, language, file, text = '']): Step[] => {
    if (file) return [{ file, text }]
    if (language !== 'console') return []
    return text
      .split(/^\$ /m)
      .slice(1)
      .map((part) => {
        const [command = '', ...output] = part.trimEnd().split('\n')
        return { command, output: output.join('\n') }
      })
  })
}

/** A line that is just `…` stands for any lines. */
function expectOutput(command: string, actual: string, shown: string) {
  const escaped = (text: string) =>
    text.replace(/[^\w\s]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
  const pattern = new RegExp(
    `^${shown
      .split(/\n?^…$\n?/m)
      .map(escaped)
      .join('[^]*')}$`,
  )
  expect(`$ ${command}\n${pattern.test(actual) ? shown : actual}`).toBe(`$ ${command}\n${shown}`)
}

/** Follows a page from top to bottom. `shell` runs a command, and gives all that it printed. */
export async function followPage(page: string, root: string, shell: (command: string) => Promise<string>) {
  for (const step of stepsOf(page)) {
    if ('file' in step) writeTree(root, { [step.file]: step.text })
    else expectOutput(step.command, (await shell(step.command)).trimEnd(), step.output)
  }
}

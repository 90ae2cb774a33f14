import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { CODES } from '../src/diagnostics/codes.ts'
import { followPage, stepsOf } from './support/pages.ts'
import { BIN, CHECKOUT, createProject, run } from './support/project.ts'

const pages = readdirSync(join(CHECKOUT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`)
const textOf = (page: string) => readFileSync(join(CHECKOUT, page), 'utf8')

test.each(pages.filter((page) => stepsOf(page).some((step) => 'command' in step)))(
  'the examples in %s run',
  async (page) => {
    const { root } = createProject({}, { packages: ['vite', 'typescript', 'zod', '@types/node'] })
    const PATH = `${join(CHECKOUT, 'node_modules/.bin')}:${process.env.PATH}`
    await followPage(page, root, async (command) => {
      const line = command.replaceAll('npx unplugin-registry', `node "${BIN}"`).replaceAll('npx ', '')
      return (await run(root, 'sh', ['-c', `exec 2>&1; ${line}`], { PATH })).stdout
    })
  },
)

test('the diagnostics page is made from the catalogue', async () => {
  const samples = readdirSync(join(CHECKOUT, 'fixtures/diagnostics'))
  const sectionOf = ([code, meaning]: [string, string]) => {
    const sample = samples.find((name) => name.startsWith(`${code}.`))
    const printed = sample
      ? textOf(`fixtures/diagnostics/${sample}/expected.txt`).split(/\n\n(?=error|warning|Found)/)
      : []
    const example = printed.find((text) => text.includes(`[${code}]`))
    return `## ${code}\n\n${meaning}\n${example ? `\n\`\`\`text\n${example}\n\`\`\`\n` : ''}`
  }
  const [introduction] = textOf('docs/diagnostics.md').split(/^(?=## )/m)
  await expect(introduction + Object.entries(CODES).map(sectionOf).join('\n')).toMatchFileSnapshot(
    '../docs/diagnostics.md',
  )
})

test('each link leads to a file and a heading, and the README lists each page', () => {
  const anchorsOf = (page: string) =>
    [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  const broken = ['README.md', 'CONTRIBUTING.md', ...pages].flatMap((page) =>
    [
      ...textOf(page)
        .replace(/```[^]*?```|`.*?`/g, '')
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
    ].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page
      return existsSync(join(CHECKOUT, target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`
    }),
  )
  expect(broken).toEqual([])
  expect(pages.filter((page) => !textOf('README.md').includes(`(${page})`))).toEqual([])
})

import promise from 'eslint-plugin-promise'
import regexp from 'eslint-plugin-regexp'
import security from 'eslint-plugin-security'
import { expect, test } from 'vitest'
import { installed } from '../support/bundlers.ts'
import { copyHost, linesOf } from './copy.ts'

const PUBLISHED = { promise, regexp, security }
const EVERY_RULE = Object.entries(PUBLISHED).flatMap(([plugin, { rules }]) =>
  Object.entries(rules).map(([name, { meta }]) => ({ key: `${plugin}/${name}`, meta })),
)

const packagesIn = (scripts: string[]) => [
  ...new Set(scripts.flatMap((url) => /\/eslint-plugin-(\w+)\//.exec(url)?.[1] ?? [])),
]

test('it lists every rule with its description, and loads none', async () => {
  const { stdout, scripts } = await copyHost('eslint').trace()
  expect(linesOf(stdout).map((line) => line.replace(/ +/, ' '))).toEqual(
    EVERY_RULE.map(({ key, meta }) => `${key} ${meta.docs.description}${meta.fixable ? ' (fixable)' : ''}`),
  )
  expect(packagesIn(scripts)).toEqual([])
})

test('it loads only the plugins whose rules are switched on', async () => {
  const lint = copyHost('eslint')
  lint.write({ 'one.json': '{ "promise/param-names": "error", "regexp/prefer-d": "off" }' })
  const { status, stdout, scripts } = await lint.trace('--config', 'one.json', 'sample/login.js')
  expect(status).toBe(1)
  expect(linesOf(stdout)).toEqual([expect.stringContaining('[promise/param-names]')])
  expect(packagesIn(scripts)).toEqual(['promise'])
})

test.each(['the rules of the sample', 'every rule'])(
  'with %s, it reports what ESLint itself reports',
  async (which) => {
    const lint = copyHost('eslint')
    if (which === 'every rule') {
      lint.write({
        'sample/rules.json': JSON.stringify(Object.fromEntries(EVERY_RULE.map(({ key }) => [key, 'error']))),
      })
    }
    const names = Object.keys(PUBLISHED)
    lint.write({
      'eslint.config.js': `${names.map((name) => `import ${name} from 'eslint-plugin-${name}'`).join('\n')}
      export default [{ plugins: { ${names.join()} }, rules: ${lint.read('sample/rules.json')} }]`,
    })
    const file = 'sample/login.js'
    const [{ messages }] = JSON.parse(
      (await lint.node([installed('eslint/bin/eslint.js'), '--format', 'json', file])).stdout,
    )
    const ours = linesOf((await lint.main('--json', file)).stdout).map((line) => JSON.parse(line))

    expect(ours).toEqual(messages.map((message: object) => ({ file, ...message })))
    expect(ours.map(({ ruleId }) => ruleId.split('/')[0])).toEqual(expect.arrayContaining(names))
  },
)

test('an unknown rule is named', async () => {
  const lint = copyHost('eslint')
  lint.write({ 'sample/rules.json': '{ "promise/param-name": "error" }' })
  expect(await lint.main('sample/login.js')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"promise/param-name"'),
  })
})

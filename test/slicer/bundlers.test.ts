import { describe, expect, test } from 'vitest'
import { builtFiles, BUNDLERS, bundleAndRun } from '../support/bundlers.ts'
import { configFile, createProject } from '../support/project.ts'
import { EDITOR, SHOP } from './projects.ts'

const holding = (files: Record<string, string>, text: string) =>
  Object.keys(files).filter((name) => files[name]!.includes(text))

describe.each(BUNDLERS)('%s', (bundler) => {
  test('loads each part of a TSX plugin apart, with its eager fields, its state and its stack traces', async () => {
    const project = createProject({
      ...EDITOR,
      'src/main.js': `import { commands } from 'virtual:plugins'
        const { eager } = commands.get('notes/commands/add')
        console.log(eager.icon())
        const add = await commands.load('notes/commands/add')
        console.log(add.run(), add.icon === eager.icon)
        console.log((await commands.load('notes/commands/show')).run())
        try {
          ;(await commands.load('notes/commands/fail')).run()
        } catch (error) {
          console.log(/notes\\.tsx[^:]*(:\\d+)/.exec(error.stack)?.[1])
        }
        const direct = await import('./plugins/notes.tsx')
        console.log(direct.size(), direct.default.commands.add === add)`,
    })
    expect(await bundleAndRun(project, bundler)).toEqual([
      'svg:ICON_BODY',
      'notes loaded',
      'ADD_BODY 1 true',
      'renderer loaded',
      'ul:SHOW_BODY 0 RENDERER',
      ':32',
      '1 true',
    ])
    const scripts = Object.entries(builtFiles(project)).filter(([name]) => name.endsWith('.js'))
    const bodies = scripts.map(([, code]) => code.match(/[A-Z]+_BODY/g))
    expect(bodies).toEqual(expect.arrayContaining([['ICON_BODY'], ['ADD_BODY'], ['SHOW_BODY'], ['FAIL_BODY']]))
  })

  test('sends nothing of the server side to the client, though the app imports the file', async () => {
    const project = createProject(SHOP)
    expect(await bundleAndRun(project, bundler, { side: 'client' })).toEqual(['CART in EUR', 'EUR 0'])
    const files = builtFiles(project)
    expect(holding(files, 'SECRET')).toEqual([])
    expect(holding(files, 'CART').filter((name) => name.endsWith('.map'))).not.toEqual([])

    const onServer = await bundleAndRun(project, bundler, { side: 'server' })
    expect(onServer).toEqual(['SECRET_SETUP SECRET_OPTION', 'CART in EUR', 'EUR 1', 'SECRET_QUERY SECRET_KEY'])
  })

  test("runs a plugin's effects though its package says that it has none", async () => {
    const project = createProject({
      ...configFile(`kinds: { commands: {} }, split: 'extension'`),
      'package.json': '{ "name": "app", "type": "module", "sideEffects": false }',
      'src/plugins/a.js': `console.log('loaded')
        export default { meta: { name: 'a', namespace: 'a', apiVersion: 1 }, commands: { one: { run: () => 1 }, two: {} } }`,
      'src/main.js': `import { commands } from 'virtual:plugins'\nconsole.log((await commands.load('a/commands/one')).run())`,
    })
    expect(await bundleAndRun(project, bundler)).toEqual(['loaded', '1'])
  })
})

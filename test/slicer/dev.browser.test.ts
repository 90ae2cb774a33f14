import { expect, test } from 'vitest'
import { openPage, startVite } from '../support/browser.ts'
import { createProject } from '../support/project.ts'
import { EDITOR, SHOP } from './projects.ts'

const APP = {
  'index.html': '<link rel="icon" href="data:,"><script type="module" src="/src/main.js"></script>',
  'vite.config.js': `import registry from 'unplugin-registry/vite'\nexport default { plugins: [registry()] }`,
}

/** The dev server puts a module's source map in the module, in base 64. */
const withMaps = (text: string) =>
  text.replaceAll(/(?<=;base64,)[\w+/=]+/g, (map) => Buffer.from(map, 'base64').toString())

test('the dev server sends nothing of the server side to the page', async () => {
  const project = createProject({ ...APP, ...SHOP })
  const { logs, errors, received } = await openPage((await startVite(project.root)).url)
  await expect.poll(() => [...errors, ...logs]).toEqual(expect.arrayContaining(['CART in EUR', 'EUR 0']))
  const sent = (await received()).map(withMaps).join('\n')
  expect(sent).toContain(`cart: { title: 'Cart'`)
  expect(sent).not.toContain('SECRET')
})

test('the dev server sends an eager field at once, and a part when it is loaded, from the latest text', async () => {
  const project = createProject({
    ...APP,
    ...EDITOR,
    'src/main.js': `import { commands } from 'virtual:plugins'
      console.log(commands.get('notes/commands/add').eager.icon())
      window.run = async (name) => (await commands.load('notes/commands/' + name)).run()`,
  })
  const { page, logs, errors, received } = await openPage((await startVite(project.root)).url)
  const bodies = async () => [...new Set((await received()).join().match(/[A-Z]+_BODY/g))]
  await expect.poll(() => [...errors, ...logs]).toContain('svg:ICON_BODY')
  expect(await bodies()).toEqual(['ICON_BODY'])

  expect(await page.evaluate(`run('add')`)).toBe('ADD_BODY 1')
  expect(await bodies()).toEqual(['ICON_BODY', 'ADD_BODY'])

  const file = 'src/plugins/notes.tsx'
  project.write({ [file]: project.read(file).replace('ADD_BODY', 'EDITED').replace('Order.Newest', 'notes.size') })
  await expect.poll(() => page.evaluate(`run('add')`)).toBe('EDITED 1')
  expect(await page.evaluate(`run('show')`)).toBe('ul:SHOW_BODY 1 RENDERER')
  expect(errors).toEqual([])
})

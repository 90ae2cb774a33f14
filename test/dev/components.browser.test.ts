import { expect, test } from 'vitest'
import { configFile, pluginSource } from '../support/project.ts'
import { openApp, pageProject, recording, viteConfig } from './app.ts'

const CONFIG = configFile('kinds: { commands: {}, panels: { shape: { view: code() } } }')

const panel = (above: string) =>
  pluginSource('panel', `panels: { counter: { view: Counter } }, teardown: () => void events.push('teardown panel')`, {
    above,
  })

const mounting = (imports: string, mount: string) => `${imports}
  import registry from 'virtual:plugins'
  Object.assign(globalThis, { registry, events: [] })
  await registry.host.start()
  const { view } = await registry.panels.load('panel/panels/counter')
  ${mount}`

const reactCounter = (word: string) => `import { useState } from 'react'
  function Counter() {
    const [count, setCount] = useState(0)
    return <button onClick={() => setCount(count + 1)}>${word} {count}</button>
  }`

const REACT = {
  packages: ['react', 'react-dom', '@vitejs/plugin-react'],
  tree: {
    ...viteConfig('react(), registry()', `import react from '@vitejs/plugin-react'`),
    'src/main.js': mounting(
      `import { createElement } from 'react'\nimport { createRoot } from 'react-dom/client'`,
      `createRoot(document.querySelector('#app')).render(createElement(view))`,
    ),
  },
}

const FRAMEWORKS = {
  React: {
    ...REACT,
    plugin: { 'src/plugins/panel.js': panel(`import Counter from '../Counter.jsx'`) },
    component: (word: string) => ({ 'src/Counter.jsx': `${reactCounter(word)}\nexport default Counter` }),
  },
  Vue: {
    packages: ['vue', '@vitejs/plugin-vue'],
    tree: {
      ...viteConfig('vue(), registry()', `import vue from '@vitejs/plugin-vue'`),
      'src/main.js': mounting(`import { createApp } from 'vue'`, `createApp(view).mount('#app')`),
    },
    plugin: { 'src/plugins/panel.js': panel(`import Counter from '../Counter.vue'`) },
    component: (word: string) => ({
      'src/Counter.vue': `<script setup>\nimport { ref } from 'vue'\nconst count = ref(0)\n</script>
        <template><button @click="count++">${word} {{ count }}</button></template>`,
    }),
  },
}

const BUTTON = `document.querySelector('button').textContent`

test.each(Object.entries(FRAMEWORKS))(
  'a %s component keeps its state and its plugin through an edit',
  async (_, { packages, tree, plugin, component }) => {
    const files = { ...CONFIG, ...tree, ...plugin, ...component('Old'), 'src/plugins/other.js': recording('other') }
    const project = pageProject(files, { packages })
    const app = await openApp(project)
    await app.page.click('button')
    project.write(component('New'))
    await app.poll(BUTTON).toBe('New 1')

    // The plugin's import now has a new timestamp, which must not be taken for a change at the next swap.
    project.write({ 'src/plugins/other.js': recording('other', { result: `'ho'` }) })
    await app.poll('events').toEqual(['setup other hi', 'teardown other hi', 'setup other ho'])
    app.expectOnePage()
  },
)

test("a React component in the plugin's own file is swapped with the plugin, once", async () => {
  const plugin = (word: string) => ({ 'src/plugins/panel.jsx': panel(reactCounter(word)) })
  const project = pageProject({ ...CONFIG, ...REACT.tree, ...plugin('Old') }, REACT)
  const app = await openApp(project)
  await app.poll(BUTTON).toBe('Old 0')
  project.write(plugin('New'))
  await app.poll(`registry.panels.load('panel/panels/counter').then(({ view }) => String(view))`).toContain('New')
  expect(await app.ask('events')).toEqual(['teardown panel'])
  app.expectOnePage()
})

test('a file that holds a component and a helper passes an edit on to its plugin', async () => {
  const mixed = (word: string) => ({
    'src/mixed.jsx': `${reactCounter('Same')}\nexport { Counter }\nexport const word = () => '${word}'`,
  })
  const project = pageProject(
    {
      ...CONFIG,
      ...REACT.tree,
      ...mixed('old'),
      'src/plugins/panel.js': pluginSource(
        'panel',
        `panels: { counter: { view: Counter } }, commands: { say: { run: () => word() } }`,
        {
          above: `import { Counter, word } from '../mixed.jsx'`,
        },
      ),
    },
    REACT,
  )
  const app = await openApp(project)
  await app.pollRun('panel/commands/say').toBe('old')
  project.write(mixed('new'))
  await app.pollRun('panel/commands/say').toBe('new')
  app.expectOnePage()
})

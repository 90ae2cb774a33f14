import { createRandom } from './random.js'
import { STEPS } from './steps.js'
import { STYLES } from './styles.js'

const SEED = 2027
const VERBS = ['collect', 'export', 'find', 'fold', 'merge', 'outline', 'review', 'share', 'sort', 'tidy']
const NOUNS = ['agenda', 'draft', 'habit', 'journal', 'link', 'meeting', 'quote', 'recipe', 'table', 'task', 'trip']

function inventCommand(random, plugin, index, stepCount) {
  const [verb, noun] = [random.pick(VERBS), random.pick(NOUNS)]
  const name = `${verb}${index}`
  const data = { title: `${verb} each ${noun} of ${plugin.name}`, keywords: plugin.keywords }
  if (random.oneIn(2)) data.priority = random.between(1, 9)
  if (random.oneIn(4)) data.shortcut = `mod+k ${plugin.name} ${index}`
  if (plugin.panel && random.oneIn(2)) data.reveals = plugin.panel.id
  const steps = Array.from({ length: stepCount }, (_, step) => {
    const stepName = `${name}Step${step}`
    return { name: stepName, source: random.pick(STEPS)(stepName, random.pick(NOUNS), random.between(5, 60)) }
  })
  return { id: `${plugin.name}/commands/${name}`, name, data, steps }
}

function inventPlugin(random, index, commandCount) {
  const noun = random.pick(NOUNS)
  const name = `${noun}-${index}`
  const plugin = { name, description: `Tools for each ${noun} in your notes`, keywords: [noun, random.pick(VERBS)] }
  if (random.oneIn(2)) {
    const data = { title: `All of ${name}`, side: random.pick(['left', 'right']) }
    plugin.panel = { id: `${name}/panels/overview`, name: 'overview', data }
  }
  const commands = Array.from({ length: commandCount ?? random.between(1, 4) }, (_, position) =>
    inventCommand(random, plugin, position, commandCount ? 1 : random.between(1, 4)),
  )
  return { ...plugin, commands }
}

/**
 * The files of a project with `count` plugins, and the table that they should give. That is worked out from the
 * generator's own choices, so it owes nothing to any contestant. `commands` fixes how many each plugin has.
 */
export function generate(count, { commands, config } = {}) {
  const random = createRandom(SEED)
  const plugins = Array.from({ length: count }, (_, index) => inventPlugin(random, index, commands))
  const files = {}
  const expected = new Map()
  for (const [index, plugin] of plugins.entries()) {
    Object.assign(files, STYLES[index % STYLES.length](plugin))
    for (const { id, data } of plugin.commands) expected.set(id, { priority: 0, ...data })
    if (plugin.panel) expected.set(plugin.panel.id, plugin.panel.data)
  }
  const bytes = Object.values(files).reduce((sum, text) => sum + text.length, 0)
  if (config) {
    files['registry.config.js'] = `import { contract } from './contract.js'
export default { ...contract, ...${JSON.stringify(config)} }\n`
  }
  const firstCommands = plugins.map((plugin) => plugin.commands[0].id)
  const names = plugins.map(({ name }) => name)
  return { files, bytes, expected, names, firstCommands, command: firstCommands[0], file: Object.keys(files)[0] }
}

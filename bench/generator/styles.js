// The ways in which people write a plugin. Each gives the files of one.

const json = JSON.stringify

const fieldsOf = (data) => Object.entries(data).map(([key, value]) => `${key}: ${json(value)}`)

const commandOf = ({ id, data, steps }, fields = fieldsOf(data)) => `{
      ${fields.join(',\n      ')},
      async run(notes: Note[]): Promise<Outcome> {
        const open = notes.filter((note) => !note.tags.includes('archived'))
        return { by: '${id}', lines: [${steps.map(({ name }) => `...${name}(open)`).join(', ')}] }
      },
    }`

const commandsOf = ({ commands }, write = commandOf) =>
  `{\n${commands.map((command) => `    ${command.name}: ${write(command)},\n`).join('')}  }`

const panelOf = ({ name, data }) => `
  panels: {
    ${name}: {
      ${fieldsOf(data).join(',\n      ')},
      render: (notes: Note[]) => \`<ul>\${notes.map(({ title }) => \`<li>\${escapeHtml(title)}</li>\`).join('')}</ul>\`,
    },
  },`

const objectOf = ({ name, description, panel }, commands) => `{
  meta: { name: '${name}', namespace: '${name}', version: '1.0.0', description: ${json(description)}, apiVersion: API_VERSION },
  commands: ${commands},${panel ? panelOf(panel) : ''}
}`

const importsOf = ({ panel }, kit, ...names) =>
  `import { ${['API_VERSION', ...(panel ? ['escapeHtml'] : []), ...names].join(', ')} } from '${kit}'
import type { Note, Outcome, Plugin } from '${kit}'`

const stepsOf = ({ commands }) => commands.flatMap(({ steps }) => steps)

const codeOf = (plugin) =>
  stepsOf(plugin)
    .map(({ source }) => source)
    .join('\n')

const oneFile = (plugin, ending, ...imported) => ({
  [`src/plugins/${plugin.name}.ts`]: `${importsOf(plugin, '../kit.ts', ...imported)}\n${codeOf(plugin)}\n\n${ending}\n`,
})

function literal(plugin) {
  return oneFile(plugin, `export default ${objectOf(plugin, commandsOf(plugin))} satisfies Plugin`)
}

function withSharedFields(plugin) {
  const shared = `const shared = { keywords: ${json(plugin.keywords)} } as const`
  const ownFieldsOf = ({ data }) => fieldsOf(data).filter((field) => !field.startsWith('keywords'))
  const write = (command) => commandOf(command, ['...shared', ...ownFieldsOf(command)])
  const ending = `${shared}\n\nexport default definePlugin(${objectOf(plugin, commandsOf(plugin, write))})`
  return oneFile(plugin, ending, 'definePlugin')
}

function factory(plugin) {
  const body = `const commands = ${commandsOf(plugin)}\n  return ${objectOf(plugin, 'commands')} satisfies Plugin`
  return oneFile(plugin, `export default function create() {\n  ${body}\n}`)
}

function folder(plugin) {
  const names = stepsOf(plugin).map(({ name }) => name)
  const list = `{ ${names.join(', ')} }`
  return {
    [`src/plugins/${plugin.name}/steps.ts`]: `import type { Note } from '../../kit.ts'\n${codeOf(plugin)}\n\nexport ${list}\n`,
    [`src/plugins/${plugin.name}/index.ts`]: `${importsOf(plugin, '../../kit.ts')}
import ${list} from './steps.ts'

export default ${objectOf(plugin, commandsOf(plugin))} satisfies Plugin\n`,
  }
}

export const STYLES = [literal, withSharedFields, literal, folder, factory]

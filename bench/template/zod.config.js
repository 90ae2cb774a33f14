// The same contract, with the schemas that the peers use.
import { data } from 'unplugin-registry'
import { contract } from './contract.js'
import { fields } from './src/by-hand.js'

const { commands, panels } = contract.kinds

export default {
  ...contract,
  kinds: {
    commands: {
      shape: {
        ...commands.shape,
        title: data(fields.text),
        keywords: data(fields.keywords),
        priority: data(fields.priority, { default: 0 }),
        shortcut: data(fields.text, { optional: true, unique: true }),
      },
    },
    panels: { shape: { ...panels.shape, title: data(fields.text), side: data(fields.side) } },
  },
}

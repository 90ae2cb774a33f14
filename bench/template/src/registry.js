import { commands, panels } from 'virtual:plugins'

globalThis.tables = { commands, panels }

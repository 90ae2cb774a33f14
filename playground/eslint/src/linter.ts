import { basename } from 'node:path'
import { Linter, type Rule } from 'eslint'
import { rules } from 'virtual:plugins'

type Settings = Record<string, Linter.RuleEntry>

const isOn = (setting: Linter.RuleEntry): boolean => ![0, 'off'].includes([setting].flat()[0] as string | number)

/** Loads the plugins whose rules the settings switch on, and no others. */
export async function createLinter(settings: Settings) {
  const plugins: Record<string, { rules: Record<string, Rule.RuleModule> }> = {}
  for (const [key, setting] of Object.entries(settings)) {
    // A name with no slash is one of ESLint's own rules.
    if (!key.includes('/')) continue
    const id = key.replace('/', '/rules/')
    if (!rules.has(id)) throw new Error(`There is no rule "${key}". Run with no files to list them.`)
    if (!isOn(setting)) continue
    const { plugin, name } = rules.get(id)
    plugins[plugin] ??= { rules: {} }
    plugins[plugin].rules[name] = (await rules.load(id)) as Rule.RuleModule
  }

  const linter = new Linter()
  // ESLint skips a file that is outside the working folder, so it is told the name alone.
  return (text: string, file: string) => linter.verify(text, { plugins, rules: settings }, basename(file))
}

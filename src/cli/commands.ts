import type { Command } from './command.ts'

interface Listing {
  readonly summary: string
  readonly load: () => Promise<{ readonly default: Command }>
}

export const COMMANDS: ReadonlyMap<string, Listing> = new Map(
  Object.entries({
    check: { summary: 'Check every plugin, and report all problems', load: () => import('./commands/check.ts') },
    list: { summary: 'Show the plugins and their extensions', load: () => import('./commands/list.ts') },
    explain: {
      summary: 'Tell where something came from, or why it is absent',
      load: () => import('./commands/explain.ts'),
    },
    read: { summary: 'Show what the reader sees in any module', load: () => import('./commands/read.ts') },
    acknowledge: {
      summary: 'Review held plugins, and record them in the lock',
      load: () => import('./commands/acknowledge.ts'),
    },
    generate: {
      summary: 'Write the types, or the registry as real modules',
      load: () => import('./commands/generate.ts'),
    },
    contract: {
      summary: 'Freeze the contract, or check it for breaking changes',
      load: () => import('./commands/contract.ts'),
    },
    conform: { summary: 'Load plugins, and test how they behave', load: () => import('./commands/conform.ts') },
    init: { summary: 'Set up a project', load: () => import('./commands/init.ts') },
    new: { summary: 'Write a new plugin that fits the contract', load: () => import('./commands/new.ts') },
    report: { summary: 'Write the registry as one HTML page', load: () => import('./commands/report.ts') },
  }),
)

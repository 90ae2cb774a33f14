export interface Note {
  title: string
  text: string
  tags: string[]
  editedAt: number
}

export interface Outcome {
  by: string
  lines: string[]
}

export interface Command {
  title: string
  keywords: readonly string[]
  priority?: number
  shortcut?: string
  reveals?: string
  run(notes: Note[]): Promise<Outcome>
}

export interface Plugin {
  meta: { name: string; namespace: string; version: string; description: string; apiVersion: number }
  commands: Record<string, Command>
  panels?: Record<string, { title: string; side: string; render(notes: Note[]): string }>
}

export const API_VERSION = 1

export const definePlugin = <P extends Plugin>(plugin: P): P => plugin

export const escapeHtml = (text: string): string => text.replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`)

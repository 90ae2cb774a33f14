type Style = 'bold' | 'dim' | 'red' | 'yellow' | 'green' | 'cyan'

export type Paint = (style: Style, text: string) => string

export const plain: Paint = (_style, text) => text

export const colored: Paint = (style, text) =>
  process.getBuiltinModule('node:util').styleText(style, text, { validateStream: false })

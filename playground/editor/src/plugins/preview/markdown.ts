// The Markdown that notes mostly use. It builds elements, so HTML in a note stays text.
import { h } from '../../dom.ts'

const SPAN = /(`[^`]+`|\*\*.+?\*\*|\*[^*]+\*|\b_[^_]+_\b|\[[^\]]+\]\(https?:[^)]+\))/
const BLOCK = /^```[^]*?^```|^#+ .*|^[|>].*(?:\n[|>].*)*|^ *- .*(?:\n *- .*)*|^.+(?:\n(?![#|>]|- |```).+)*/gm

function spansOf(text: string): (Node | string)[] {
  return text.split(SPAN).map((part, index) => {
    if (index % 2 === 0) return part
    if (part.startsWith('`')) return h('code', {}, part.slice(1, -1))
    if (part.startsWith('**')) return h('strong', {}, ...spansOf(part.slice(2, -2)))
    if (!part.startsWith('[')) return h('em', {}, ...spansOf(part.slice(1, -1)))
    const [label, href] = part.slice(1, -1).split('](')
    return h('a', { href, target: '_blank' }, label)
  })
}

function itemOf(line: string): Node {
  const [, box, text = ''] = /- (?:\[([ x])\] )?(.*)/.exec(line)!
  return h('li', {}, box && h('input', { type: 'checkbox', checked: box === 'x', disabled: true }), ...spansOf(text))
}

function rowOf(line: string, index: number): Node {
  const cells = line.replace(/^\||\|\s*$/g, '').split('|')
  return h('tr', {}, ...cells.map((cell) => h(index === 0 ? 'th' : 'td', {}, ...spansOf(cell.trim()))))
}

function blockOf(block: string): Node {
  const lines = block.split('\n')
  const level = /^#+(?= )/.exec(block)?.[0].length
  if (level) return h((['h1', 'h2', 'h3'] as const)[level - 1] ?? 'h4', {}, ...spansOf(block.slice(level + 1)))
  if (/^```[^]*\n```$/.test(block)) return h('pre', {}, lines.slice(1, -1).join('\n'))
  if (block.startsWith('>')) return h('blockquote', {}, ...spansOf(block.replace(/^> ?/gm, '')))
  if (block.startsWith('|')) return h('table', {}, ...lines.filter((line) => /[^-|: ]/.test(line)).map(rowOf))
  if (/^ *- /.test(block)) return h('ul', {}, ...lines.map(itemOf))
  return h('p', {}, ...spansOf(block))
}

export const blocksOf = (markdown: string): Node[] => (markdown.match(BLOCK) ?? []).map(blockOf)

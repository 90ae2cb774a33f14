// The code that commands are made of. Each step is the source of a function from notes to lines of text.

export const STEPS = [
  (name, word, size) => `
/** Ranks notes by how often they mention the topic, with newer ones first among equals. */
function ${name}(notes: readonly Note[], topic = '${word}'): string[] {
  const scores = new Map<Note, number>()
  for (const note of notes) {
    const words = note.text.toLowerCase().split(/\\W+/).filter(Boolean)
    const hits = words.reduce((sum, each) => sum + (each.startsWith(topic) ? 1 : 0), 0)
    if (hits > 0 || note.tags.includes(topic)) scores.set(note, hits / Math.max(words.length, ${size}))
  }
  return [...scores]
    .sort(([a, first], [b, second]) => second - first || b.editedAt - a.editedAt)
    .map(([{ title }, score], place) => \`\${place + 1}. \${title} (\${(score * 100).toFixed(1)}% ${word})\`)
}`,

  (name, word, size) => `
function ${name}(notes: readonly Note[], width: number = ${size + 40}): string[] {
  const lines: string[] = []
  for (const { title, text } of notes) {
    let line = \`${word}: \${title}\`
    for (const piece of text.split(' ')) {
      if (line.length + piece.length < width) {
        line += ' ' + piece
        continue
      }
      lines.push(line.trimEnd())
      line = piece.length > width ? piece.slice(0, width - 1) + '-' : piece
    }
    if (line !== '') lines.push(line, '')
  }
  return lines
}`,

  (name, word, size) => `
interface Tally_${name} {
  total: number
  latest?: Note
}

const ${name} = (notes: readonly Note[]): string[] => {
  const tallies: Record<string, Tally_${name}> = {}
  notes.forEach((note) => {
    for (const tag of note.tags.length > 0 ? note.tags : ['${word}']) {
      const tally = (tallies[tag] ??= { total: 0 })
      tally.total += 1
      if (note.editedAt > (tally.latest?.editedAt ?? 0)) tally.latest = note
    }
  })
  return Object.entries(tallies)
    .slice(0, ${size})
    .map(([tag, { total, latest }]) => \`#\${tag.padEnd(${size})} \${total}, last in \${latest?.title ?? 'no ${word}'}\`)
}`,

  (name, word, size) => `
// A marker looks like "@${word}(2030-01-31) call back".
function ${name}(notes: readonly Note[]): string[] {
  const found: { due: Date; task: string }[] = []
  for (const note of notes) {
    for (const [, day = '', task = ''] of note.text.matchAll(/@${word}\\(([\\d-]+)\\)\\s*(.*)/g)) {
      const due = new Date(day)
      if (Number.isNaN(due.getTime())) throw new RangeError(\`"\${note.title}" has a ${word} with no valid date.\`)
      found.push({ due, task: task.trim() || note.title })
    }
  }
  return found.map(({ due, task }) => {
    const days = Math.ceil((due.getTime() - Date.now()) / 86_400_000)
    return days < 0 ? \`late: \${task}\` : days < ${size} ? \`in \${days} days: \${task}\` : \`later: \${task}\`
  })
}`,
]

const ROWS_PER_CLICK = 200

/** Gives the function that shows just the rows with all of some words. */
export function createTable(section: HTMLElement): (words: readonly string[]) => void {
  const table = section.querySelector('table')!
  const status = section.querySelector('.status span')!
  const more = section.querySelector<HTMLButtonElement>('.status button')!
  const tally = document.querySelector(`nav [href="#${section.id}"] small`)!
  const total = tally.textContent
  const rows = [...table.tBodies[0]!.rows]
  const texts = new Map<Element, string>()
  let shown = rows.filter(({ hidden }) => !hidden)
  let matches = rows
  let lastWords: readonly string[] = []

  function textOf(row: HTMLTableRowElement): string {
    if (!texts.has(row))
      texts.set(
        row,
        Array.from(row.cells, ({ textContent }) => textContent)
          .join(' ')
          .toLowerCase(),
      )
    return texts.get(row)!
  }

  function reveal(amount: number): void {
    for (const row of shown) row.hidden = true
    shown = matches.slice(0, amount)
    for (const row of shown) row.hidden = false
    more.hidden = shown.length === matches.length
    table.parentElement!.hidden = matches.length === 0
    status.textContent =
      matches.length === 0 ? 'Nothing matches.' : more.hidden ? '' : `Showing ${shown.length} of ${matches.length}.`
  }

  function filter(words: readonly string[]): void {
    const kind = section.querySelector<HTMLInputElement>('[name=kind]:checked')?.value
    matches = rows.filter(
      (row) => (!kind || row.cells[1]!.textContent === kind) && words.every((word) => textOf(row).includes(word)),
    )
    tally.textContent = matches.length === rows.length ? total : `${matches.length} of ${total}`
    lastWords = words
    reveal(Number(table.dataset.page))
  }

  function sortBy(heading: HTMLTableCellElement): void {
    const valueOf = (row: HTMLTableRowElement): number => Number(row.cells[heading.cellIndex]!.dataset.value)
    rows.sort((a, b) => valueOf(b) - valueOf(a))
    for (const row of rows) table.tBodies[0]!.append(row)
    for (const each of table.tHead!.rows[0]!.cells) each.ariaSort = each === heading ? 'other' : null
    filter(lastWords)
  }

  for (const button of table.querySelectorAll('.sort'))
    button.addEventListener('click', () => sortBy(button.closest('th')!))
  more.addEventListener('click', () => reveal(shown.length + ROWS_PER_CLICK))
  // Data is written on one line to keep the page small.
  table.addEventListener(
    'toggle',
    ({ target }) => {
      const data = (target as Element).querySelector('pre')!
      data.textContent = JSON.stringify(JSON.parse(data.textContent), null, 2)
    },
    { capture: true },
  )
  return filter
}

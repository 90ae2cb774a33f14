import { SourceMap } from 'node:module'
import { expect, test } from 'vitest'
import { withSourceMap } from '../../src/slicer/source-map.ts'
import { eachApart, sliced } from './trials.ts'

const SOURCE = `// é😀
const one = 'MARK1', two = '😀', three = 'MARK2'

export default { actions: { pay: { run: () => two } }, panels: { a: { run: () => one + 'MARK3' },
  b: {
    at: console.log('MARK4'), run() {
      return three + 'MARK5'
    },
  } } }
`

function placeOf(text: string, mark: string) {
  const lines = text.slice(0, text.indexOf(mark)).split('\n')
  return [lines.length - 1, lines.at(-1)!.length] as const
}

test.each([
  ['both sides', SOURCE, []],
  ['one side', SOURCE, [['actions']]],
  ['CRLF', SOURCE.replaceAll('\n', '\r\n'), [['actions']]],
])("each word maps to its line and column, in the map's copy of the source too: %s", (_, source, omitted) => {
  const cut = sliced({ 'plugin.js': source }, { groups: eachApart(['panels/a', 'panels/b']), omitted })
  const marks = cut.slices.flatMap((slice) => {
    const map = JSON.parse(withSourceMap(slice, cut).map)
    return (slice.code.match(/MARK\d/g) ?? []).map((mark) => {
      const entry = new SourceMap(map).findEntry(...placeOf(slice.code, mark))
      const [originalLine, originalColumn] = placeOf(source, mark)
      expect(entry).toMatchObject({ originalSource: 'plugin.js', originalLine, originalColumn })
      expect(placeOf(map.sourcesContent[0], mark)).toEqual([originalLine, originalColumn])
      return mark
    })
  })
  expect(marks).toHaveLength(5)
})

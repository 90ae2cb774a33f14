// The grammar of expressions, by type: one template a line. writer.ts explains the holes.
//
// Programs seldom throw, because a key has one type everywhere: n and m hold numbers, s a string, o and p objects, a an
// array of numbers, and f a function. They always end, because a function only calls those written before it.

/** Where a template may not nest any further. */
export const LEAVES = {
  number: '0 \n 1 \n 2 \n 3 \n 7 \n -1 \n 0.5 \n 10',
  string: `'' \n 'a' \n 'b-c' \n 'n' \n '12' \n ' Éa '`,
  boolean: 'true \n false',
  key: `'n' \n 'm' \n 0 \n '2' \n 'z'`,
  object: '{} \n { n: 1 } \n { n: 2, m: 3, s: "x" } \n { m: 4, o: { n: 5 }, a: [6] }',
  array: '[] \n [1] \n [3, 1, 2] \n [10, 9]',
  objects: '[] \n [{ n: 1 }] \n [{ n: 2 }, { n: 1, m: 1 }]',
  map: `new Map() \n new Map([['n', { n: 1 }]])`,
  set: 'new Set() \n new Set([2, 1])',
  function: '(o, n) => n \n (o) => o.n = 8 \n (o, n) => (o.m = n, 1)',
  maker: '(n) => ({ n })',
  class: 'class { n = 1 }',
  iterator: '[1, 2, 3].values()',
  pattern: '/[a-n]/g \n /./y',
  any: 'null \n undefined \n NaN \n -0 \n 1n \n /a/g',
}

export const EXPRESSIONS = {
  number: `
    #number + #number
    #number - #number
    #number * #number
    #number % #number
    #number / #number
    #number | #number
    #number >>> #number
    -#number
    +#string
    +#boolean
    +#object
    #object.h
    =number++
    --=number
    =number += #number
    #object.n
    #object.n
    #object.m ?? #number
    #object.o?.n
    #object.a?.[0]
    #object.g
    #object[#key]
    #object.n++
    #object.m = #number
    #object.m ||= #number
    #array.length
    #array[#number]
    #array.at(-1)
    #array.push(#number)
    #array.pop()
    #array.shift()
    #array.unshift(#number, #number)
    #array.indexOf(#number)
    #array.findIndex(($number) => @boolean)
    #array.findLast(($number) => @boolean)
    #array.reduce(($number, $number) => $1 + @number, #number)
    #objects.push(#object)
    #string.length
    #string.indexOf(#string)
    #string.charCodeAt(0)
    #map.size
    #iterator.next().value
    #pattern.lastIndex
    #class.count
    #objects[#number]?.n
    #objects.indexOf(#object)
    Reflect.get(#object, #key, #object)
    Reflect.construct(#class, [#number], #class).n
    #set.size
    #iterator.find(($number) => @boolean)
    #iterator.reduce(($number, $number) => $1 + @number, #number)
    Math.max(#number, ...#array)
    Math.round(#number)
    Number(#string)
    parseInt(#string)
    Object.keys(#object).length
    #function(#object, #number)
    #function(#object, #number)
    #function.call(null, #object, #number)
    #function.apply(null, [#object, #number])
    Reflect.apply(#function, null, [#object, #number])
    TOP #object.f?.(#object, #number)
    (function () { return arguments.length + arguments[0] })(#number, ...#array)
    1 * { valueOf() { @body } }
    [#number, #number][+#boolean]`,
  string: `
    #string + #string
    #string + #number
    #array + #string
    \`\${#string}-\${#number}\`
    \`\${#boolean}\${#array}\`
    \`\${{ toString() { @body } }}\`
    ((parts, ...values) => parts.raw.join('|') + values)\`a\${#number}\\n\${#string}\`
    typeof #any
    #object.s ?? #string
    String(#number)
    #string.toUpperCase()
    #string.trim()
    #string.slice(#number)
    #string.padStart(4, #string)
    #string.replace(/[a-c]/g, ($string) => @string)
    #string.replace(#string, '[$&]')
    #string.split(#string).join('_')
    #string.match(/(\\w)(\\d)?/)?.[1] ?? #string
    #array.join()
    Object.keys(#object).join()
    Reflect.ownKeys(#object).join()
    JSON.stringify(#object, ['n', 'm', 's', 'a'])
    JSON.stringify({ n: #number, a: #array, o: { toJSON() { @body } } })
    #pattern.exec(#string)?.[0] ?? #string
    JSON.stringify({ n: +#object }, (key, $any) => { @block return key ? 1 : { n: 2 } })
    Object.prototype.toString.call(#any)
    #function.name
    RegExp.escape(String(#string))
    [...Map.groupBy(#iterator, ($number) => @key)].join(';')
    [...#map.keys()].join()`,
  boolean: `
    #number < #number
    #number >= #number
    #number === #number
    #string == #number
    #string < #string
    #object === #object
    #any === #any
    #any == null
    !#any
    #boolean && #boolean
    #boolean || #boolean
    #key in #object
    'o' in #object
    Object.hasOwn(#object, #key)
    delete #object[#key]
    #object instanceof #class
    Array.isArray(#any)
    Object.is(#number, #number)
    Object.isFrozen(#object)
    Reflect.set(#object, #key, #number)
    #array.includes(#number)
    #array.some(($number) => @boolean)
    #objects.every(($object) => @boolean)
    #objects.includes(#object)
    #string.startsWith(#string)
    /^[a-z]/.test(#string)
    #map.has(#key)
    #map.delete(#key)
    #pattern.test(#string)
    #object == #number
    Object.getPrototypeOf(#object) === #class.prototype
    Reflect.defineProperty(#object, #key, { value: #number, writable: true, configurable: true })
    Reflect.deleteProperty(#object, #key)
    #set.has(#number)
    #set.isSubsetOf(#set)
    #set.isDisjointFrom(#map)
    #iterator.some(($number) => @boolean)
    #iterator.every(($number) => @boolean)`,
  key: `
    'k' + #number`,
  object: `
    { n: #number, s: #string }
    { m: #number, o: #object, a: #array }
    { o: #object, p: #object }
    { n: #number, [#key]: #number, m: #number }
    { ...#object, n: #number }
    { n: #number, ...#object }
    { ...#object, ...(#boolean && { m: #number }) }
    { ...#array }
    { n: #number, f: #function }
    { n: #number, f($object, $number) { this.n = @number; @body } }
    { n: #number, f(o) { o.p = this; return 1 } }
    { n: #number, get g() { return this.n + %number } }
    { m: 0, get n() { return this.m }, set n(value) { this.m = value * 2 } }
    { ...{ get n() { @body }, m: #number } }
    { n: #number, valueOf() { return ++this.n } }
    { n: #number, set m(value) { =number = value } }
    { __proto__: #object, m: #number }
    #object.o ?? #object
    #object.p ?? #object
    #object.o ??= #object
    #objects[0] ?? #object
    #objects[#number] ?? #object
    #objects.splice(#number, 1)[0] ?? #object
    #class.prototype
    ({ n: #object, m: #object })[#key] ?? #object
    new WeakMap([[#object, #object]]).get(#object) ?? #object
    Object.entries({ [#key]: #object })[0][1]
    JSON.parse(JSON.stringify({ n: #number }), (key, value) => { @block return value })
    (function () { return this }).call(#object)
    (function () { return arguments[0] })(#object)
    #objects.pop() ?? #object
    #objects.find(($object) => @boolean) ?? #object
    #objects.reduce(($object, $object) => Object.assign($1, $2), #object)
    #map.get(#key) ?? #object
    #map.getOrInsert(#key, #object)
    #map.getOrInsertComputed(#key, () => @object)
    #objects.slice(0, 3).values().find(($object) => @boolean) ?? #object
    #maker(#number)
    #maker(#number)
    new #class(#number)
    new #class(#number)
    Object.assign(#object, #object)
    Object.assign({}, #object, { m: #number })
    Object.create(#object)
    Object.fromEntries([['o', #object], [#key, #number]])
    Object.fromEntries([...#array].map(($number) => ['k' + $1, @number]))
    Object.fromEntries(Object.entries(#object).filter(([$string]) => @boolean))
    Object.defineProperty(#object, 'm', { value: #number, enumerable: #boolean, writable: true, configurable: true })
    Object.defineProperty({}, 'g', { enumerable: true, get: () => %number })
    Object.defineProperties({}, Object.getOwnPropertyDescriptors(#object))
    Object.getOwnPropertyDescriptor(#object, 'o')?.value ?? #object
    Object.setPrototypeOf({ m: #number }, #object)
    { ...Object.freeze({ n: #number, o: #object }) }
    JSON.parse(JSON.stringify({ n: #number, a: #array }))
    (({ n, ...rest }) => rest)(#object)
    (({ o = #object }) => o)(#object)`,
  array: `
    [#number, #number]
    [...#array, #number]
    [#number, , #number]
    #object.a ?? #array
    #array.map(($number, $number) => @number)
    #array.filter(($number) => @boolean)
    #array.flatMap(($number) => @array)
    #array.concat(#array, #number)
    #array.slice(#number)
    #array.splice(#number, 1, #number)
    #array.reverse()
    #array.sort()
    #array.toSorted((a, b) => (b | 0) - (a | 0))
    #array.fill(#number, 1)
    #objects.map(($object) => @number)
    [#array, [#array]].flat(2)
    Array.from({ length: 2 }, (_, $number) => @number)
    [...#iterator]
    #array.copyWithin(0, #number)
    [...#set]
    #iterator.toArray()
    Array.from(#iterator, ($number) => @number)
    [...(function* () { yield #number; @block yield* #array })()]`,
  objects: `
    [#object, #object]
    [#object, ...#objects]
    #objects.slice(#number)
    #objects.concat(#object)
    #objects.filter(($object) => @boolean)
    #objects.map(($object) => @object)
    #objects.sort((a, b) => (a.n | 0) - (b.n | 0))
    #array.map(#maker)
    Object.values({ o: #object, p: #object })
    Array.from(new Set([#object, #object]))
    Array.from(#array.slice(), #maker)
    #objects.toReversed()
    [#objects, #object].flat()
    [...#map.values()]
    #iterator.map(#maker).toArray()
    Object.groupBy(#objects.slice(), ($object) => @key).n ?? #objects`,
  map: `
    new Map([[#key, #object], [#key, #object]])
    new Map(#map)
    #map.set(#key, #object)`,
  set: `
    new Set(#array)
    #set.add(#number)
    #set.union(#set)
    #set.intersection(#set)
    #set.symmetricDifference(#set)`,
  function: `
    ($object, $number) => @number
    ($object, $number) => { @body }
    ($object, $number) => { @body }
    function ($object, $number, $number = #number) { @body }
    ({ n: $number = #number, o: $object = #object }) => { @body }
    (($number) => () => { $1++; @body })(#number)
    (($object) => () => { @body })(#object)
    #function.bind(null, #object)
    ($object) => +#object
    (...rest) => rest.length + #number
    function () { return this.n++ }.bind(#object)`,
  maker: `
    ($number) => @object
    ($number) => ({ n: $1, f: () => ++$1, get g() { return $1 } })
    ((cache) => ($number) => (cache ??= @object))()`,
  class: `
    class { n = #number; o = #object; constructor($number) { this.m = $1; @block } }
    class { static all = []; constructor(n) { this.n = n; this.m = new.target.all?.push(this) } }
    class { ~count = #number; get g() { return this.~count } f($object) { this.~count++; @body } }
    class { n = 0; get h() { return this.n++ + =number++ } }
    class { f = () => ++this.n; n = #number; a = #array }
    class { static { @block } static s = #string; s = this.constructor.s }
    class extends #class { m = #number; constructor($number) { super(@number); this.s = @string } }
    class extends #class { f($object, $number) { this.m = super.f?.($1, $2); @body } }
    class extends #class { constructor() { super(1); return #object } }
    Object.assign(function (n) { this.n = n }, { prototype: #object })`,
  iterator: `
    #array.values()
    #set.values()
    #array.slice().values().map(($number) => @number)
    #set.values().take(3).filter(($number) => @boolean)
    #iterator.take(2).drop(+#boolean)
    (function* () { @block yield #number; @block yield #number })()
    { next: (($number) => () => { @block return { value: $1, done: !($1++ < 2) } })(0), __proto__: Object.getPrototypeOf(Object.getPrototypeOf([].values())) }`,
  pattern: `
    new RegExp(#boolean ? 'a' : '.', 'g')`,
  any: `
    #iterator
    #number
    #string
    #boolean
    #object
    #array
    #function
    #object.o
    #any && #any
    #any || #any
    #any ?? #any`,
}

/** Forms that every type has. */
export const OF_ANY_TYPE = `
  #boolean ? #TYPE : #TYPE
  (#number, #TYPE)
  (() => { @block return @TYPE })()
  =TYPE = #TYPE`

/** What only a real run can tell. `outside` is in outside.ts. */
export const UNKNOWNS = {
  number: `
    Number(process.env.N)
    outside.shared.n
    outside.number.call(#object)
    TOP outside.shared.o?.f?.(#object)
    Math.floor(Math.random() * 3)
    outside.number(#any)`,
  string: `
    process.env.A ?? #string
    String(process.env.N)`,
  boolean: `
    process.env.A === 'a'
    !process.env.B
    #object instanceof outside.Base
    !!process.env.B
    Math.random() < 0.5`,
  key: `
    process.env.KEY`,
  object: `
    outside.object(#object)
    outside.object(#any)
    Object.assign(outside.shared, #object)
    Object.assign(#object, outside.shared)
    outside.array().reduce(($object) => @object, #object)
    outside.array().map(#maker)[0] ?? #object
    outside.shared.p ??= #object
    outside.shared
    new Proxy(#object, { get: (target, key) => key === 'n' ? %number : target[key] })`,
  array: `
    outside.array(#array)`,
  objects: `
    Array.from(outside.array(), () => #object)
    [#object, #object].slice(Number(process.env.N))
    [#object, #object].filter(() => Math.random() < 0.5)`,
  map: `
    new Map(outside.array().map(($number) => [$1, @object]))`,
  any: `
    process.env.A
    process.env.A && #any`,
  function: `
    outside.number`,
  class: `
    outside.Base`,
}

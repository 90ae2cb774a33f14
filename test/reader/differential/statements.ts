// The grammar of statements: one template a line. writer.ts explains the holes.

/** What each module starts with, so that its statements have something to change. */
export const OPENINGS = `
  let $$number = #number; const $$object = #object;
  let $$number = #number; let $$object = #object; const $$array = #array;
  const $$object = #object; const $$object = #object;
  const $$object = #object; const $$objects = [$1, #object];
  const $$object = #object; const $$object = { n: #number, o: $1 };`

export const DECLARATIONS = `
  let $$number = #number;
  let $$number = #number;
  var $$string = #string;
  let $$boolean = #boolean;
  const $$object = #object;
  const $$object = #object;
  let $$object = #object;
  let $$array = #array;
  const $$objects = #objects;
  const $$map = #map;
  const $$set = #set;
  const $$function = #function;
  const $$maker = #maker;
  const $$iterator = #iterator;
  const $$pattern = #pattern;
  let $$any = #any;
  const $$class = #class;
  function $$function($object, $number) { @body }
  class $$class { n = #number; f($object) { this.n++; @body } }
  const { n: $$number = #number, o: $$object = #object, ...$$object } = #object;
  let [$$number, $$number = #number, ...$$array] = #array;
  const [$$object = #object] = #objects;`

export const STATEMENTS = `
  =number = #number;
  =number += #number;
  =number++;
  =string += #number;
  =object = #object;
  =array = #array;
  [=number, =number] = [#number, #number];
  ({ n: =number = #number, m: #object.m } = #object);
  #object.n = #number;
  #object.n = #number;
  #object.m += #number;
  #object.s = #string;
  #object.o = #object;
  #object.p = #object;
  #object.a = #array;
  #object.f = #function;
  #object[#key] = #number;
  #object.o?.a?.push(#number);
  delete #object.n;
  delete #object.o;
  #array.push(#number);
  #array[#boolean ? 0 : 3] = #number;
  #array.length = +#boolean;
  #objects.push(#object);
  #map.set(#key, #object);
  #set.add(#number);
  #map.get(#key)?.a?.pop();
  new Map(#map).forEach(#function);
  =any = #any;
  #class.count = #number;
  #class.prototype.f = #function;
  #array[#number & 3] = #number;
  #objects[0] = #object;
  [#object.n, =number] = #iterator;
  for (#object.n of #array.slice(0, 2));
  try { #any.n = #number; @block } catch { @block }
  try { throw #object; } catch ($object) { @block }
  try { if (#boolean) Object.preventExtensions({ ...#object }).z = 1; } catch { @block }
  #set.delete(#number);
  #function(#object, #number);
  #function(#object, #number);
  TOP #object.f?.(#object, #number);
  Object.assign(#object, { n: #number }, #object);
  #boolean && #number;
  #any ?? #number;
  #any;
  if (#boolean) { @block }
  if (#boolean) { @block }
  if (#boolean) { @block } else { @block }
  if (#boolean) { @block } else if (#boolean) { @block }
  if (#boolean) { var $$number = #number; }
  switch (#number) { case 0: { @block } case #number: { @block } break; default: { @block } case 2: { @block } }
  for (let $counter = 0; $1 < 2; $1++) { @loop }
  for (var $counter = 0; $1 < 3 && @boolean; $1++) { @loop }
  { let $counter = 0; while ($1++ < 2 && @boolean) { @loop } }
  { let $counter = 0; do { @loop } while (++$1 < 2); }
  { let $counter = 0; for (const $number of #array) { if ($1++ > 2) break; @loop } }
  { let $counter = 0; for (const [$key, $object] of #map) { if ($1++ > 2) break; @loop } }
  for (const $object of #objects.slice(0, 3)) { @loop }
  for (const $string in { ...#object }) { @loop }
  for (const $string in #object) =string += $1;
  for (const $number of (function* () { try { yield #number; yield 2; } finally { =number++; } })()) { @loop }
  $label: for (const $number of [1, 2]) { for (const $number of [3, 4]) { if (@boolean) continue $1; @loop } =number++; }
  $label: { @block if (#boolean) break $1; @block }
  #array.slice(0, 3).forEach(($number) => { @body });
  #objects.slice(0, 3).forEach(#function);
  { const later = []; for (let $counter = 0; $1 < 2; $1++) later.push(() => @number + $1); =array = later.map((f) => f()); }
  try { @try } catch { @block }
  try { @try } catch (error) { #object.s = error.name ?? typeof error; @block }
  try { @try } catch { @block } finally { @block }
  try { @block } finally { @block }
  try { #object.o.o.n = #number; @block } catch { @block }
  try { Object.freeze({ o: #object }).n = #number; @block } catch { @block }
  try { #object.n = early; @block let early; } catch { @block }
  { const $function = hoisted; function hoisted() { return #number } @block }
  LOOP if (#boolean) break;
  LOOP if (#boolean) continue;
  LOOP if (#boolean) { @block break; }
  RETURN if (#boolean) return #number;
  RETURN if (#boolean) return #number;
  RETURN if (#boolean) { @block return #number; }
  RETURN try { if (#boolean) return #number; } finally { @block }
  TRY if (#boolean) throw #object;
  TRY if (#boolean) throw new TypeError(#string);
  TRY (() => { if (#boolean) throw 1; })();
  TRY #array.forEach(($number) => { if (@boolean) throw 1; });`

export const UNKNOWN_STATEMENTS = `
  outside.number(#object);
  try { using resource = { [Symbol.dispose]() { @block if (@boolean) throw 1; } }; @block } catch { @block }
  for (using resource of [{ [Symbol.dispose]() { =number++; } }]) { @loop }
  (async () => { { await using resource = null; @block } @body })().catch(() => {});
  outside.number(#any);
  outside.number(#function);
  outside.number(#class);
  outside.number(#maker);
  outside.number(#objects, #map, #set);
  outside.number(() => #any);
  outside.number(() => { @body });
  outside.number\`\${#object}\`;
  new Promise((resolve) => { @block resolve(@object); }).then(($object) => { @body }).catch(() => {});
  outside.number();
  outside.shared.o = #object;
  outside.array().forEach(($number) => { @body });
  for (const $number of outside.array()) { @loop }
  if (process.env.A) { @block }
  if (process.env.B) { @block } else { @block }
  try { @block outside.mayThrow(); @block } catch { @block }
  try { JSON.parse(process.env.A); @block } catch { @block }
  Promise.resolve().then(() => { @body }).catch(() => {});
  (async () => { @block await 0; @body })().catch(() => {});
  LOOP if (process.env.A) break;
  LOOP if (Math.random() < 0.5) continue;
  RETURN if (process.env.B) return #number;
  TRY if (process.env.A) throw 1;`

export const STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #111318);
  --card: light-dark(#ffffff, #1a1d24);
  --line: light-dark(#dfe2e8, #2e333e);
  --text: light-dark(#1b1f27, #e4e7ed);
  --quiet: light-dark(#5b6372, #9aa2b1);
  --depends: light-dark(#2f5bd3, #86a6ff);
  --refers: light-dark(#0b7564, #52cbb4);
  --overrides: light-dark(#a14e00, #f2ab5c);
  --error: light-dark(#bd2436, #ff8a94);
  --code: 0.92em ui-monospace, 'SF Mono', Menlo, Consolas, monospace;
  --margin: max(1rem, (100% - 74rem) / 2);
  font: 14px/1.45 system-ui, sans-serif;
  color: var(--text);
  background: var(--page);
  scroll-padding-top: 9rem;
}
* { box-sizing: border-box }
[hidden] { display: none !important }
body, h1, p { margin: 0 }
code, pre, kbd { font: var(--code) }
small { color: var(--quiet); font-size: 0.9em; font-weight: 400; font-variant-numeric: tabular-nums }
button, input { font: inherit; color: inherit }
:focus-visible, label:has(:focus-visible) { outline: 2px solid var(--depends); outline-offset: 1px }

header {
  position: sticky;
  top: 0;
  z-index: 1;
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: space-between;
  gap: 0.6rem 2rem;
  padding: 1rem var(--margin) 0;
  background: var(--card);
  border-bottom: 1px solid var(--line);
}
h1 { font-size: 1.4rem; font-weight: 650; letter-spacing: -0.01em; overflow-wrap: anywhere }
h1 .tag { vertical-align: 0.25em }
header p, .status, .remark, .data { color: var(--quiet) }
search { position: relative; flex: 1 1 16rem; max-width: 28rem }
search input {
  width: 100%;
  padding: 0.5rem 2.2rem 0.5rem 0.75rem;
  background: var(--page);
  border: 1px solid var(--line);
  border-radius: 8px;
}
kbd {
  position: absolute;
  top: 50%;
  right: 0.6rem;
  translate: 0 -50%;
  padding: 0 0.4rem;
  color: var(--quiet);
  border: 1px solid var(--line);
  border-radius: 4px;
}
search:focus-within kbd { display: none }
nav { flex: 1 0 100%; display: flex; flex-wrap: wrap; gap: 0 1.6rem }
nav a {
  padding: 0.4rem 0 0.55rem;
  color: inherit;
  font-weight: 500;
  text-decoration: none;
  border-bottom: 2px solid transparent;
}
nav a:hover { border-color: var(--depends) }

main { padding: 0 var(--margin) 4rem }
h2 { margin: 1.8rem 0 0.7rem; font-size: 1.1rem; font-weight: 650 }
.card { overflow-x: auto; background: var(--card); border: 1px solid var(--line); border-radius: 10px }
pre.card { margin: 0 0 0.7rem; padding: 1rem; max-height: 70vh; border-left: 4px solid var(--tone) }
.status:has(span:not(:empty)) { margin-top: 0.6rem }
.status button {
  margin-left: 0.5rem;
  padding: 0.2rem 0.7rem;
  color: var(--text);
  background: var(--card);
  border: 1px solid var(--line);
  border-radius: 6px;
  cursor: pointer;
}

.depends { --tone: var(--depends) }
.refers, .fine { --tone: var(--refers) }
.overrides, .warning { --tone: var(--overrides) }
.error { --tone: var(--error) }
.tag {
  padding: 0.1rem 0.5rem;
  border-radius: 1rem;
  font-size: 0.8rem;
  font-weight: 500;
  letter-spacing: 0;
  white-space: nowrap;
  color: var(--tone, var(--quiet));
  background: color-mix(in srgb, var(--tone, var(--quiet)) 12%, transparent);
}

fieldset { display: flex; flex-wrap: wrap; gap: 0.4rem; margin: 0 0 0.7rem; padding: 0; border: 0 }
fieldset input { position: absolute; opacity: 0 }
label {
  padding: 0.2rem 0.75rem;
  background: var(--card);
  border: 1px solid var(--line);
  border-radius: 1rem;
  cursor: pointer;
}
label:has(:checked) { color: var(--depends); border-color: var(--depends) }

table { width: 100%; min-width: 48rem; border-collapse: collapse }
th, td { padding: 0.45rem 0.9rem; text-align: left; vertical-align: baseline }
thead th { color: var(--quiet); font-size: 0.86rem; font-weight: 500; white-space: nowrap }
tbody tr { border-top: 1px solid var(--line) }
tbody tr:hover { background: color-mix(in srgb, var(--quiet) 6%, transparent) }
tbody th { font-weight: 550 }
tbody th p { color: var(--quiet); font-weight: 400 }
#extensions :is(tbody th, td:not(.data)) { white-space: nowrap }
#extensions .data { width: 100%; min-width: 16rem; max-width: 0; overflow-wrap: anywhere }
summary { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; cursor: pointer }
details pre { margin: 0.4rem 0; color: var(--text); white-space: pre-wrap }
.number { width: 1%; text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.sort { padding: 0; background: none; border: 0; cursor: pointer }
.sort::after { content: ' ↕' / ''; opacity: 0.5 }
[aria-sort] .sort::after { content: ' ↓' / ''; opacity: 1 }
.bar {
  display: inline-block;
  width: 5rem;
  height: 0.4rem;
  margin-left: 0.6rem;
  vertical-align: middle;
  border-radius: 1rem;
  background: linear-gradient(90deg, var(--depends) calc(var(--share) * 100%), var(--line) 0);
}

.legend {
  display: flex;
  flex-wrap: wrap;
  gap: 1.4rem;
  margin: 0 0 0.7rem;
  padding: 0;
  color: var(--quiet);
  list-style: none;
}
.legend li::before {
  content: '';
  display: inline-block;
  width: 1.8rem;
  margin-right: 0.5rem;
  vertical-align: middle;
  border-top: 2px solid var(--tone);
}
.legend .refers::before { border-top-style: dotted }
.legend .overrides::before { border-top-style: dashed }
.graph {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: safe center;
  gap: 0.5rem 3rem;
  padding: 1.1rem;
}
.graph svg { flex: none; overflow: visible }
.edge path { fill: none; stroke: var(--tone); stroke-width: 1.6 }
.edge polygon { fill: var(--tone) }
.edge.refers path { stroke-dasharray: 0.1 4.5; stroke-linecap: round; stroke-width: 2.2 }
.edge.overrides path { stroke-dasharray: 7 4 }
.node { cursor: pointer; outline: none }
.node rect { fill: var(--page); stroke: var(--line) }
.node text { font: var(--code); fill: var(--text); text-anchor: middle; dominant-baseline: central }
.node.match rect, .node:hover rect { stroke: var(--depends) }
.node:focus-visible rect { stroke: var(--depends); stroke-width: 2.5 }
.faded { opacity: 0.2 }

@media (width < 44rem) or (height < 30rem) { header { position: static } :root { scroll-padding-top: 0 } }
`

#!/usr/bin/env node
// From Node 22, V8's compiled code can be kept between runs. That only covers what is imported after this.
const { enableCompileCache } = process.getBuiltinModule('node:module') as { enableCompileCache?: () => unknown }
enableCompileCache?.()

const { main } = await import('./cli/main.ts')
process.exitCode = await main(process.argv.slice(2))

// Once the output is out, there is nothing to wait for: not a timer that a config has left, nor V8 tidying its heap.
for (const stream of [process.stdout, process.stderr]) {
  if (stream.writableLength > 0) await new Promise((resolve) => stream.write('', resolve))
}
process.exit()

#!/usr/bin/env node
// This only covers what is imported after it.
process.getBuiltinModule('node:module').enableCompileCache()

const { main } = await import('./cli/main.ts')
process.exitCode = await main(process.argv.slice(2))

// Once the output is out, there is nothing to wait for: not a timer that a config has left, nor V8 tidying its heap.
for (const stream of [process.stdout, process.stderr]) {
  if (stream.writableLength > 0) await new Promise((resolve) => stream.write('', resolve))
}
process.exit()

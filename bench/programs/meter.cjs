// Reports the CPU time and peak memory of a process, with those of its children: esbuild works in one.
const { subscribe } = require('node:diagnostics_channel')
const { readFileSync, writeSync } = require('node:fs')
const { isMainThread } = require('node:worker_threads')

const MS_PER_TICK = 10

const children = []
const read = (pid, file) => readFileSync(`/proc/${pid}/${file}`, 'utf8')
const sum = (numbers) => numbers.reduce((total, number) => total + Number(number), 0)

// Its own user and system time, then those of the children that have ended.
const ticksOf = (pid) => sum(read(pid, 'stat').split(') ')[1].split(' ').slice(11, 15))
const peakOf = (pid) => /VmHWM:\s*(\d+)/.exec(read(pid, 'status'))?.[1] ?? 0

if (isMainThread) {
  subscribe('child_process', (event) => children.push(event.process))
  process.on('exit', () => {
    const running = children.filter(({ exitCode, signalCode }) => exitCode === null && signalCode === null)
    const pids = [process, ...running].map(({ pid }) => pid)
    const figures = { cpu: sum(pids.map(ticksOf)) * MS_PER_TICK, memory: (sum(pids.map(peakOf)) * 1024) / 1e6 }
    writeSync(3, `${JSON.stringify(figures)}\n`)
  })
}

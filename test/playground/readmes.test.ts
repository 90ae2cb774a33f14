import { expect, test } from 'vitest'
import { run } from '../support/project.ts'
import { copyHost, HOSTS } from './copy.ts'

const SERVED = ['editor', 'fullstack']

test.each(HOSTS.filter((name) => !SERVED.includes(name)))(
  'the commands in the README of %s print what it says',
  async (name) => {
    const host = copyHost(name)
    const blocks = [...host.read('README.md').matchAll(/^```console\n([^]*?)^```/gm)]
    const steps = blocks.flatMap(([, block]) => block!.split(/^\$ /m).slice(1))
    expect(steps.length).toBeGreaterThan(0)
    for (const step of steps) {
      const [command, ...printed] = step.trimEnd().split('\n')
      const { stdout, stderr } = await run(host.checkout, 'sh', ['-c', command!], { HOME: host.home })
      expect(stdout.trimEnd(), `${command}\n${stderr}`).toBe(printed.join('\n'))
    }
  },
)

test('npm start builds the editor and prints its table', async () => {
  const editor = copyHost('editor')
  const { status, stdout, stderr } = await run(editor.checkout, 'npm', ['start'])
  expect(status, stderr).toBe(0)
  expect(editor.read('dist/index.html')).toContain('/assets/')
  expect(stdout).toContain('formatting/commands/bold')
  expect(stdout).toContain('outline/panels/headings')
})

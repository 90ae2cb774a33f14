import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { CHECKOUT } from './run.js'

function projectAt(root) {
  const prepared = (path) => {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true })
    return join(root, path)
  }
  return {
    root,
    read: (path) => fs.readFileSync(join(root, path), 'utf8'),
    write(files) {
      for (const [path, text] of Object.entries(files)) fs.writeFileSync(prepared(path), text)
    },
    remove(...paths) {
      for (const path of paths) fs.rmSync(join(root, path), { recursive: true, force: true })
    },
    install(name, from = join(CHECKOUT, 'node_modules', name)) {
      fs.symlinkSync(from, prepared(`node_modules/${name}`), 'junction')
    },
  }
}

/** A temporary folder for one suite's projects. Each starts as the template, with the built checkout installed. */
export function createWorkspace() {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'registry-bench-')))
  return {
    createProject: ({ files, ...facts }) => {
      const project = projectAt(fs.mkdtempSync(join(folder, 'app-')))
      fs.cpSync(join(CHECKOUT, 'bench/template'), project.root, { recursive: true })
      project.write({ 'package.json': '{ "name": "app", "type": "module" }', ...files })
      project.install('unplugin-registry', CHECKOUT)
      project.install('zod')
      return { ...project, ...facts }
    },
    remove: () => fs.rmSync(folder, { recursive: true, force: true }),
  }
}

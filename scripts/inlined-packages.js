import { existsSync, readFileSync } from 'node:fs'

/** Small libraries in many files, which Node takes longer to find than to run. They are built into our own chunks. */
const INLINED = ['@cfworker/json-schema', 'pathe', 'semver']

export const isInlined = (specifier) => INLINED.some((name) => `${specifier}/`.startsWith(`${name}/`))

function creditFor(name) {
  const folder = new URL(`../node_modules/${name}/`, import.meta.url)
  const { version, license, author } = JSON.parse(readFileSync(new URL('package.json', folder), 'utf8'))
  const file = new URL('LICENSE', folder)
  const terms = existsSync(file) ? readFileSync(file, 'utf8') : `${license} licence, copyright ${author}\n`
  return `/*! Includes ${name} ${version}.\n\n${terms}*/`
}

/** The licences of the libraries in a chunk. */
export const creditsOf = ({ moduleIds }) =>
  INLINED.filter((name) => moduleIds.some((id) => id.replaceAll('\\', '/').includes(`/node_modules/${name}/`)))
    .map(creditFor)
    .join('\n')

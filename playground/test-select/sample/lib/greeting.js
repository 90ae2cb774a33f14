import { readFileSync } from 'node:fs'

export const greet = (language) => readFileSync(new URL(`../locales/${language}.txt`, import.meta.url), 'utf8').trim()

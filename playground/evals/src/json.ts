import { readFile } from 'node:fs/promises'

/** A decoder drops the byte order mark that some editors write. */
export const readText = async (file: string): Promise<string> => new TextDecoder().decode(await readFile(file))

export function parseJson(text: string, where: string): any {
  try {
    return JSON.parse(text)
  } catch (cause) {
    throw new Error(`${where} is not JSON: ${(cause as Error).message}`, { cause })
  }
}

export const readJson = async (file: string) => parseJson(await readText(file), file)

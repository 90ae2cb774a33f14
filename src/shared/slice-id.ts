import { basename, extname } from 'pathe'

/** Bundlers choose a compiler by how an id ends, so the query repeats the file's extension. */
export const sliceQuery = (file: string, slice: string): string => `?slice=${slice}&lang${extname(file)}`

/** How one slice of a file imports another. */
export const sliceSpecifier = (file: string, slice: string): string => `./${basename(file)}${sliceQuery(file, slice)}`

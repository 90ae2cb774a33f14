import { fileURLToPath } from 'node:url'
import { inspect } from 'node:util'
import { normalize } from 'pathe'
import { OWN_FOLDER } from '../../node/own-folder.ts'
import { fromRoot, isInside } from '../../shared/paths.ts'

/** A finding of the kit's own, whose message says it all. */
export class Fault extends Error {}

export interface Frame {
  readonly file: string
  readonly position: string
}

const FRAME = /^\s+at (?:async )?(?:.*? \()?((?:file:|\/|\w:\\).*?)(?:\?[^:]*)?(:\d+:\d+)\)?$/gm
const pathOf = (place: string): string => normalize(place.startsWith('file:') ? fileURLToPath(place) : place)

/** The frames of a stack that are neither Node's nor ours, innermost first. */
export function framesOf(stack = ''): Frame[] {
  const frames = Array.from(stack.matchAll(FRAME), ([, place, position]) => ({
    file: pathOf(place!),
    position: position!,
  }))
  return frames.filter(({ file }) => !isInside(OWN_FOLDER, file))
}

/** Such as ` (src/a.ts:3:9)`. A line of the project says more than one of a library that it called. */
export function placeOf(frames: readonly Frame[], root: string): string {
  const frame = frames.find(({ file }) => !file.includes('/node_modules/')) ?? frames[0]
  return frame ? ` (${fromRoot(root, frame.file)}${frame.position})` : ''
}

export function faultOf(error: unknown, root: string): string {
  if (error instanceof Fault) return error.message
  if (!(error instanceof Error)) return `It threw ${inspect(error)}.`
  const { stack } = error.cause instanceof Error ? error.cause : error
  const [first, ...rest] = (error.message || error.name).replaceAll(`${root}/`, '').trimEnd().split('\n')
  return [first + placeOf(framesOf(stack), root), ...rest].join('\n')
}

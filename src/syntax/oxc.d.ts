// The parts of oxc-parser's raw transfer that it exports without types.

declare module 'oxc-parser/src-js/bindings' {
  import type { ParserOptions } from 'oxc-parser'

  export function rawTransferSupported(): boolean
  /** Reserves 2 GB of addresses. Only the pages that are committed and touched take memory. */
  export function createBuffer(): ArrayBuffer
  export function commitBuffer(buffer: ArrayBuffer, from: number): void
  /** Parses the UTF-8 text at `start`, and writes its tree downwards from there. */
  export function parseRawSync(
    file: string,
    buffer: ArrayBuffer,
    start: number,
    length: number,
    options: ParserOptions,
  ): void
}

declare module 'oxc-parser/src-js/generated/constants' {
  export const ACTIVE_SIZE: number
  export const BUFFER_SIZE: number
  export const COMMITTED_START_POINTER_POS: number
  export const DATA_POINTER_POS_32: number
  export const SOURCE_ALIGNMENT: number
  export const SOURCE_PADDING: number
}

declare module 'oxc-parser/src-js/generated/visit/keys' {
  const visitorKeys: Readonly<Record<string, readonly string[]>>
  export default visitorKeys
}

declare module 'oxc-parser/src-js/generated/deserialize/ts' {
  import type { ArrowFunctionExpression, Function, OxcError, Program } from 'oxc-parser'

  export type Views = Uint8Array & { readonly int32: Int32Array; readonly float64: Float64Array }

  export type FunctionNode = Function | ArrowFunctionExpression
  export type FunctionHead = Pick<FunctionNode, 'type' | 'id' | 'async' | 'generator' | 'expression' | 'start' | 'end'>

  /** Builds the function at `offset` from any parse of the same text, given where that text starts. */
  export type BuildFunction = (buffer: Views, start: number, type: FunctionHead['type'], offset: number) => FunctionNode

  export interface Tree {
    readonly program: Program
    readonly module: { readonly hasModuleSyntax: boolean }
    readonly errors: readonly OxcError[]
  }

  /** `deferrer` is added by scripts/lazy-deserializer.js. Where the source runs unbundled, every function is built at once. */
  export function deserialize(
    buffer: Views,
    text: string,
    start: number,
    byteLength: number,
    deferrer: (build: BuildFunction) => (head: FunctionHead, offset: number) => object,
  ): Tree
}

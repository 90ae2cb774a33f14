import { types } from 'node:util'
import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads'

// A fixture is made on the caller's thread and used on the plugin's. Data crosses as a copy. Anything else stays where
// it is, and the other thread gets a stand-in, each use of which waits for the real one's answer.

export interface BridgeEnd {
  readonly port: MessagePort
  /** Counts the messages of both ends, so that either can sleep until the next. */
  readonly bell: Int32Array
}

export type Wired =
  | { readonly type: 'copy'; readonly value: unknown }
  | { readonly type: 'buffer'; readonly value: Uint8Array }
  | { readonly type: 'symbol'; readonly name: string }
  | { readonly type: 'array'; readonly items: readonly Wired[] }
  | { readonly type: 'error'; readonly error: Error; readonly members: Wired }
  /** `returned` is a stand-in on its way home. */
  | { readonly type: 'function' | 'promise' | 'returned'; readonly id: number }
  /** `data` is what its stand-in still shows once the bridge is closed, for a test that looks at a spy's arguments. */
  | { readonly type: 'object'; readonly id: number; readonly data: object }

const OPERATIONS = ['get', 'set', 'has', 'deleteProperty', 'ownKeys', 'apply', 'construct'] as const

type Operation = (typeof OPERATIONS)[number] | 'isEnumerable'

type Message =
  | { readonly type: 'ask'; readonly id: number; readonly operation: Operation; readonly args: readonly Wired[] }
  | { readonly type: 'answer' | 'settle'; readonly id: number; readonly threw: boolean; readonly value: Wired }

export interface Bridge {
  send(value: unknown): Wired
  receive(wired: Wired): any
  /** From then on, calls to stand-ins do nothing. */
  close(): void
}

export function createEnds(): [BridgeEnd, BridgeEnd] {
  const { port1, port2 } = new MessageChannel()
  const bell = new Int32Array(new SharedArrayBuffer(4))
  return [
    { port: port1, bell },
    { port: port2, bell },
  ]
}

function isData(value: unknown, seen = new Set<unknown>()): boolean {
  if (typeof value === 'function' || typeof value === 'symbol' || types.isProxy(value)) return false
  if (typeof value !== 'object' || value === null || seen.has(value)) return true
  if (types.isDate(value) || types.isRegExp(value) || types.isAnyArrayBuffer(value)) return true
  if (ArrayBuffer.isView(value)) return !Buffer.isBuffer(value)
  // A test runner's objects may come from another realm, which has another `Object.prototype`.
  const isPlain = Array.isArray(value) || !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value)
  seen.add(value)
  return isPlain && Object.values(value).every((member) => isData(member, seen))
}

const dataIn = (object: object): object =>
  Object.fromEntries(
    Object.entries(Object.getOwnPropertyDescriptors(object)).flatMap(([key, { enumerable, value }]) =>
      enumerable && isData(value) ? [[key, value]] : [],
    ),
  )

const symbolNamed = (name: string): symbol =>
  name.startsWith('Symbol.') ? Reflect.get(Symbol, name.slice('Symbol.'.length)) : Symbol.for(name)

/** It can be called and constructed, and has no fixed property that a proxy of it would have to show. */
const callable = (): object => function () {}.bind(null)

function perform(operation: Operation, args: unknown[]): unknown {
  if (operation === 'isEnumerable')
    return Reflect.getOwnPropertyDescriptor(args[0] as object, args[1] as string)?.enumerable
  return Reflect.apply(Reflect[operation], undefined, args)
}

/** `patience` is how many milliseconds to wait for one answer. */
export function createBridge({ port, bell }: BridgeEnd, patience: number): Bridge {
  const originals: unknown[] = []
  const originalIds = new Map<unknown, number>()
  const standIns = new Map<number, unknown>()
  const standInIds = new Map<unknown, number>()
  const promised = new Map<number, { resolve(value: unknown): void; reject(error: unknown): void }>()
  const answers = new Map<number, { threw: boolean; value: Wired }>()
  let questions = 0
  let isClosed = false

  function post(message: Message): void {
    port.postMessage(message)
    Atomics.add(bell, 0, 1)
    Atomics.notify(bell, 0)
  }

  function send(value: unknown): Wired {
    if (standInIds.has(value)) return { type: 'returned', id: standInIds.get(value)! }
    if (isData(value)) return { type: 'copy', value }
    if (typeof value === 'symbol') return { type: 'symbol', name: value.description ?? '' }
    if (Buffer.isBuffer(value)) return { type: 'buffer', value }
    if (Array.isArray(value)) return { type: 'array', items: value.map(send) }
    if (types.isNativeError(value)) {
      const error = Object.assign(new Error(value.message), { stack: value.stack })
      return { type: 'error', error, members: send({ ...(value as object), name: value.name }) }
    }

    if (!originalIds.has(value)) {
      const id = originals.push(value) - 1
      originalIds.set(value, id)
      const settle = (threw: boolean) => (result: unknown) => post({ type: 'settle', id, threw, value: send(result) })
      if (types.isPromise(value)) void value.then(settle(false), settle(true))
    }
    const id = originalIds.get(value)!
    if (types.isPromise(value)) return { type: 'promise', id }
    return typeof value === 'function'
      ? { type: 'function', id }
      : { type: 'object', id, data: dataIn(value as object) }
  }

  function receive(wired: Wired): unknown {
    switch (wired.type) {
      case 'copy':
        return wired.value
      case 'buffer':
        return Buffer.from(wired.value)
      case 'symbol':
        return symbolNamed(wired.name)
      case 'array':
        return wired.items.map(receive)
      case 'error':
        return Object.assign(wired.error, receive(wired.members))
      case 'returned':
        return originals[wired.id]
      default:
        if (!standIns.has(wired.id)) {
          standIns.set(
            wired.id,
            wired.type === 'promise'
              ? promiseFor(wired.id)
              : proxyFor(wired.type === 'object' ? wired.data : callable()),
          )
          standInIds.set(standIns.get(wired.id), wired.id)
        }
        return standIns.get(wired.id)
    }
  }

  function promiseFor(id: number): Promise<unknown> {
    const promise = new Promise((resolve, reject) => promised.set(id, { resolve, reject }))
    // Whether a rejection is handled is for the thread that made it to say.
    promise.catch(() => {})
    return promise
  }

  function proxyFor(relic: object): unknown {
    const use = (operation: Operation, ...args: unknown[]): any =>
      isClosed ? perform(operation, [relic, ...args]) : ask(operation, [proxy, ...args])
    const proxy: object = new Proxy(relic, {
      ...Object.fromEntries(
        OPERATIONS.map((operation) => [operation, (_: unknown, ...args: unknown[]) => use(operation, ...args)]),
      ),
      set: (_, key, value) => use('set', key, value),
      getOwnPropertyDescriptor(_, key) {
        const enumerable = use('isEnumerable', key)
        return enumerable === undefined
          ? undefined
          : { enumerable, configurable: true, writable: true, value: use('get', key) }
      },
    })
    return proxy
  }

  function handle(message: Message): void {
    const { type, id } = message
    if (type === 'answer') answers.set(id, message)
    else if (type === 'settle') promised.get(id)?.[message.threw ? 'reject' : 'resolve'](receive(message.value))
    else if (message.type === 'ask') {
      try {
        post({ type: 'answer', id, threw: false, value: send(perform(message.operation, message.args.map(receive))) })
      } catch (error) {
        post({ type: 'answer', id, threw: true, value: send(error) })
      }
    }
  }

  /** While it waits it answers the other thread, which may be calling back. */
  function ask(operation: Operation, args: unknown[]): any {
    const id = questions++
    post({ type: 'ask', id, operation, args: args.map(send) })
    while (!answers.has(id)) {
      const rung = Atomics.load(bell, 0)
      const next = receiveMessageOnPort(port)
      if (next) handle(next.message)
      else if (Atomics.wait(bell, 0, rung, patience) === 'timed-out')
        throw new Error(`The plugin did not answer within ${patience} ms.`)
    }
    const { threw, value } = answers.get(id)!
    answers.delete(id)
    if (threw) throw receive(value)
    return receive(value)
  }

  port.on('message', handle)
  return {
    send,
    receive,
    close() {
      isClosed = true
      port.close()
    },
  }
}

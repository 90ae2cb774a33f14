/**
 * For work that starts a thread. Node pipes a thread's output to ours, and the pipe's listener throws the errors that
 * `console.log` would swallow: the program would then crash when its reader leaves, as `head` does.
 */
export function leavingStreamsAlone<T>(work: () => T): T {
  const before = new Map([process.stdout, process.stderr].map((stream) => [stream, stream.listeners('error')]))
  try {
    return work()
  } finally {
    for (const [stream, own] of before)
      for (const listener of stream.listeners('error'))
        if (!own.includes(listener)) stream.off('error', listener as () => void)
  }
}

// Waiting and giving up. React Native lacks most of AbortSignal's helpers, so none is used.

/** The milliseconds before try number `failures + 1`, with jitter so that clients do not return together. */
export const backoff = (failures) => Math.min(500 * 2 ** (failures - 1), 4000) * (0.75 + Math.random() / 2);

export function throwIfAborted(signal) {
  if (signal?.aborted) throw signal.reason ?? new Error("Aborted.");
}

/** Resolves after `ms`, or sooner if the signal aborts or the browser comes back online. */
export function pause(ms, signal) {
  if (signal?.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      globalThis.removeEventListener?.("online", wake);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    globalThis.addEventListener?.("online", wake);
    signal?.addEventListener("abort", wake);
  });
}

/** Calls `work` with a signal that aborts after `ms`, or when `signal` does. */
export async function within(ms, signal, work) {
  throwIfAborted(signal);
  const control = new AbortController();
  const abort = () => control.abort();
  const timer = setTimeout(abort, ms);
  signal?.addEventListener("abort", abort);
  try {
    return await work(control.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

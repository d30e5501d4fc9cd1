// A signal checks each new listener against all that it has, so thousands of calls share one listener.
const callsBySignal = new WeakMap<AbortSignal, Set<AbortController>>();

function callsOn(signal: AbortSignal): Set<AbortController> {
  const known = callsBySignal.get(signal);
  if (known) return known;
  const calls = new Set<AbortController>();
  signal.addEventListener("abort", () => calls.forEach((call) => call.abort(signal.reason)), { once: true });
  callsBySignal.set(signal, calls);
  return calls;
}

// On Node 20 a new signal is slow to make, so one that was never aborted serves again.
const spare: AbortController[] = [];

export const TIMED_OUT = Symbol("timed out");

/** Gives `work` a signal that aborts with the caller's, which then throws, or after `seconds`. */
export async function withDeadline<Value>(
  seconds: number,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value | typeof TIMED_OUT> {
  signal?.throwIfAborted();
  const call = spare.pop() ?? new AbortController();
  const calls = signal && callsOn(signal).add(call);
  const timer = setTimeout(() => call.abort(), seconds * 1000);
  try {
    return await work(call.signal);
  } catch (error) {
    signal?.throwIfAborted();
    if (call.signal.aborted) return TIMED_OUT;
    // A stream that failed half-way may still be open.
    call.abort();
    throw error;
  } finally {
    clearTimeout(timer);
    calls?.delete(call);
    if (!call.signal.aborted) spare.push(call);
  }
}

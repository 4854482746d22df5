// Long work on the page's thread, cut into tasks so that keys and clicks get their turn.

const SLICE_MILLISECONDS = 12;

/** Work that yields wherever it may be paused. */
export type Pausable<T> = Generator<void, T>;

/** Short work is finished before this returns. Nothing is finished once `signal` aborts. */
export function inSlices<T>(work: Pausable<T>, signal: AbortSignal, finish: (result: T) => void): void {
  if (signal.aborted) return;
  const deadline = performance.now() + SLICE_MILLISECONDS;
  let step = work.next();
  while (!step.done && performance.now() < deadline) step = work.next();
  if (step.done) return finish(step.value);
  // A timer would be held up for a second in a hidden tab.
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    inSlices(work, signal, finish);
  };
  port2.postMessage(undefined);
}

/** For where the user waits anyway. */
export function atOnce<T>(work: Pausable<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

export function* forEach<T>(items: Iterable<T>, action: (item: T) => void): Pausable<void> {
  let count = 0;
  for (const item of items) {
    action(item);
    if (++count % 500 === 0) yield;
  }
}

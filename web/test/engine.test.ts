import { afterEach, expect, test, vi } from "vitest";
import { Engine } from "../src/model/engine/engine.ts";

/** Workers that echo their argument, fail on "panic" and never answer "hang". */
function start() {
  const workers = [];
  const engine = new Engine(() => {
    const worker = {
      terminate: vi.fn(),
      postMessage({ args: [word] }) {
        if (word !== "hang") worker.onmessage({ data: word === "panic" ? { error: "unreachable" } : { value: word } });
      },
    };
    workers.push(worker);
    return worker;
  });
  return { engine, workers, say: (word, signal) => engine.call("isPythonPath", [word], signal) };
}

afterEach(() => vi.useRealTimers());

test("a failure replaces the worker and spares the calls behind it", async () => {
  const { engine, workers, say } = start();
  const results = await Promise.allSettled([say("one"), say("panic"), say("two")]);
  expect(results.map(({ value, reason }) => value ?? reason.message)).toEqual(["one", "unreachable", "two"]);
  expect(workers.map(({ terminate }) => terminate.mock.calls.length)).toEqual([1, 0]);
  expect(engine.generation).toBe(1);
});

test("an abandoned call that does not end costs its worker", async () => {
  vi.useFakeTimers();
  const { workers, say } = start();
  const job = new AbortController();
  const results = Promise.allSettled([say("hang", job.signal), say("next")]);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(workers[0].terminate).not.toHaveBeenCalled();
  job.abort();
  await vi.runAllTimersAsync();
  expect((await results).map(({ value, reason }) => value ?? reason.message)).toEqual(["Cancelled.", "next"]);
  expect(workers).toHaveLength(2);
});

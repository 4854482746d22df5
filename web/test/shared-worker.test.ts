import fc from "fast-check";
import { expect, test } from "vitest";
import { WorkerShare } from "../src/entries/embed/shared-worker.ts";
import { CANCELLED, Engine } from "../src/model/engine/engine.ts";

/** Workers whose score is of the files that were analysed. The algorithm "panic" fails, and "hang" never answers. */
function start() {
  const workers = [];
  const share = new WorkerShare(() => {
    const workspaces = new Map();
    const calls = {
      setFiles: (id, files) => void workspaces.set(id, { files }),
      analyse: (id, algorithm) => void (workspaces.get(id)[algorithm] = workspaces.get(id).files),
      score: (id, algorithm) => workspaces.get(id)[algorithm],
      closeWorkspace: (id) => workspaces.delete(id),
    };
    const worker = {
      workspaces,
      isAlive: true,
      terminate: () => (worker.isAlive = false),
      postMessage({ name, args }) {
        if (args[1] === "hang") return;
        const data = args[1] === "panic" ? { error: "unreachable" } : { value: calls[name](...args) };
        queueMicrotask(() => worker.onmessage({ data }));
      },
    };
    workers.push(worker);
    return worker;
  });
  return { share, workers, engine: () => new Engine(() => share.port()) };
}

const pause = () => new Promise((resolve) => setTimeout(resolve));

test("whenever others crash or cancel, an engine's workspace is as it left it", async () => {
  const plans = fc.array(fc.array(fc.constantFrom("work", "panic", "hang"), { maxLength: 4 }), { maxLength: 4 });
  const property = fc.asyncProperty(plans, async (plans) => {
    const { engine, workers } = start();
    const follow = async (plan, id) => {
      const own = engine();
      for (const [turn, action] of plan.entries()) {
        await own.call("setFiles", [id, `${id}.${turn}`]);
        const job = new AbortController();
        const run = own.call("analyse", [id, action], job.signal);
        if (action === "hang") await pause().then(() => job.abort(CANCELLED));
        if (action === "work") expect(await run.then(() => own.call("score", [id, action]))).toBe(`${id}.${turn}`);
        else await expect(run).rejects.toThrow(action === "hang" ? "Cancelled." : "unreachable");
      }
    };
    await Promise.all(plans.map(follow));
    expect(workers.filter(({ isAlive }) => isAlive).length).toBeLessThanOrEqual(1);
  });
  await fc.assert(property, { seed: 7, numRuns: 100 });
});

test("an engine that leaves frees its workspaces, and spares the worker", async () => {
  const { share, engine, workers } = start();
  const port = share.port();
  await new Engine(() => port).call("setFiles", [1, "a"]);
  await engine().call("setFiles", [2, "b"]);
  port.terminate();
  await pause();
  expect(workers.map(({ isAlive, workspaces }) => [isAlive, [...workspaces.keys()]])).toEqual([[true, [2]]]);
});

test("a worker that cannot start is an error that names the likely cause", async () => {
  const share = new WorkerShare(() => {
    throw new Error("SecurityError");
  });
  await expect(new Engine(() => share.port()).call("algorithms", [])).rejects.toThrow("worker-src blob:");
});

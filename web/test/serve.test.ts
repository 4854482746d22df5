import { afterEach, expect, test, vi } from "vitest";
import { serve } from "../src/model/engine/serve.ts";

afterEach(() => vi.unstubAllGlobals());

async function replyTo(error, byteLength) {
  const worker = { postMessage: vi.fn() };
  vi.stubGlobal("self", worker);
  serve({ analyse: () => Promise.reject(error) }, () => Promise.resolve({ memory: { buffer: { byteLength } } }));
  await worker.onmessage({ data: { name: "analyse", args: [] } });
  return worker.postMessage.mock.lastCall[0].error;
}

test("a trap is put down to memory only when much is in use", async () => {
  const trap = new WebAssembly.RuntimeError("unreachable");
  expect(await replyTo(trap, 2 ** 29)).toMatch(/out of memory.*entry points/);
  expect(await replyTo(trap, 2 ** 20)).toBe("unreachable");
  expect(await replyTo(new Error("no such algorithm"), 2 ** 29)).toBe("no such algorithm");
});

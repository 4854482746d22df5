import assert from "node:assert/strict";
import { test } from "node:test";
import { usePlayground } from "./playground.js";

const open = usePlayground();
const ALGORITHMS = ["pycg", "nocfg", "jarvis", "andersen", "cha", "fusion"];
const file = (name, text) => ({ name, mimeType: "text/x-python", buffer: Buffer.from(text) });

function threeCores() {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 });
  Object.defineProperty(navigator, "deviceMemory", { value: 8 });
}

test("a large project has a worker for each core, and each follows edits and the pin", async (t) => {
  const playground = await open(t, { prepare: threeCores });
  const { page } = playground;
  const small = page.workers().length;
  const program = "def a(): ...\ndef b(): ...\ndef run(): a()\nrun()\n";
  await playground.choose([file("main.py", program), file("notes.py", "# only a comment\n".repeat(40_000))]);
  assert.ok(page.workers().length >= small + 2, `${small} workers became ${page.workers().length}`);
  for (const id of ALGORITHMS) assert.deepEqual(await playground.edges(id), ["main->main.run", "main.run->main.a"], id);

  await playground.write("# a remark");
  const kept = await playground.values("[data-algorithm]:has([data-reanalysed='0'])", "data-algorithm");
  assert.deepEqual(kept, ALGORITHMS);

  await playground.press("Pin");
  await playground.write("\nb()");
  for (const id of ALGORITHMS)
    assert.deepEqual(await playground.values(`[data-algorithm=${id}] .links .added`, "data-edge"), ["main->main.b"]);

  const ended = page.workers().map((worker) => worker.waitForEvent("close"));
  ended.forEach((ending) => ending.catch(() => undefined));
  await playground.openExample("args/callback");
  await Promise.any(ended);
});

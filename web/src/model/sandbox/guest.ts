// The worker inside the sandbox. It is sent there as text, so it may import only types.

import type { loadPyodide, PyodideAPI } from "pyodide";
import type { Answer } from "../../generated/wire.ts";
import type { Boot, Message, Problem, Program } from "./protocol.ts";

const SIGINT = 2;
/** As in host.py. */
const SITE_PACKAGES = "/site-packages";

/** Pyodide's types leave its file system to Emscripten's. */
interface Disk {
  mkdirTree(folder: string): void;
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
}

function importBytes<Module>(bytes: ArrayBuffer): Promise<Module> {
  const address = URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
  return import(/* @vite-ignore */ address) as Promise<Module>;
}

async function startPython({ loader, runtime, wasm, stdlib, lock }: Boot["pyodide"]): Promise<PyodideAPI> {
  const blockedFetch = fetch;
  self.fetch = (address) =>
    Promise.resolve(
      (address as URL).toString().endsWith(".wasm")
        ? new Response(wasm, { headers: { "content-type": "application/wasm" } })
        : new Response(stdlib),
    );
  try {
    const load = (await importBytes<{ loadPyodide: typeof loadPyodide }>(loader)).loadPyodide;
    return await load({
      indexURL: "file:///pyodide/",
      createPyodideModule: (await importBytes<{ default: never }>(runtime)).default,
      lockFileContents: new TextDecoder().decode(lock),
    });
  } finally {
    self.fetch = blockedFetch;
  }
}

async function serve({ pyodide, tool, host, seconds, outputLimit }: Boot, port: MessagePort): Promise<void> {
  const send = (message: Message): void => port.postMessage(message);
  const python = await startPython(pyodide);
  let [written, deadline, timedOut] = [0, Infinity, false];

  const writer = (isError: boolean): { write(bytes: Uint8Array): number } => {
    const decoder = new TextDecoder();
    return {
      write(bytes) {
        // One character past the limit tells the page that there was more.
        const text = written > outputLimit ? "" : decoder.decode(bytes, { stream: true });
        if (text) send({ type: "output", text: text.slice(0, outputLimit + 1 - written), isError });
        written += text.length;
        return bytes.length;
      },
    };
  };
  python.setStdout(writer(false));
  python.setStderr(writer(true));
  python.setStdin({ stdin: () => null });

  // Python polls this for Ctrl-C. Shared memory would need special headers, so it reads the clock instead.
  const interrupts = {
    get 0(): number {
      if (performance.now() < deadline) return 0;
      [deadline, timedOut] = [Infinity, true];
      return SIGINT;
    },
    set 0(_: number) {},
  };
  python.setInterruptBuffer(interrupts as unknown as Uint8Array);

  const [starter, source, installed] =
    "tracer" in tool
      ? ["start", tool.tracer, tool.installed]
      : "solving" in tool
        ? ["start_solver", tool.solving, []]
        : ["start_evaluator", tool.evaluator, []];
  // Before the clock starts: a large library takes seconds.
  const disk = python.FS as Disk;
  for (const { path, bytes } of installed) {
    const file = `${SITE_PACKAGES}/${path}`;
    disk.mkdirTree(file.slice(0, file.lastIndexOf("/")));
    disk.writeFile(file, bytes, { canOwn: true });
  }
  const start = python.runPython(`${host}\n${starter}`, { filename: "/callscope/host.py" }) as (
    source: string,
  ) => (json: string) => string;
  const run = start(source);
  port.onmessage = ({ data }: MessageEvent<Program | Problem | string>) => {
    [written, deadline, timedOut] = [0, performance.now() + seconds * 1000, false];
    try {
      const json = run(JSON.stringify(data));
      send(
        "evaluator" in tool
          ? { type: "answered", answer: JSON.parse(json) as Answer }
          : { type: "traced", json, timedOut },
      );
    } catch (error) {
      send({ type: "failed", cause: String(error) });
    }
    deadline = Infinity;
  };
  send({ type: "ready" });
}

self.onmessage = ({ data, ports: [port] }: MessageEvent<Boot>) => {
  if (port) serve(data, port).catch((error: unknown) => port.postMessage({ type: "failed", cause: String(error) }));
};

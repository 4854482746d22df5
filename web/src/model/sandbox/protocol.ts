import * as v from "valibot";
import type { SourceFile } from "../../generated/wire.ts";
import type { Entry } from "../files/read.ts";

/** The source of the Python file that a sandbox serves. A tracer's programs can all import what is `installed`. */
export type Tool = { tracer: string; installed: Entry[] } | { evaluator: string } | { solving: string };

/** The first message to the sandbox. It can fetch nothing, so it is handed all that it needs. */
export interface Boot {
  pyodide: Record<"loader" | "runtime" | "wasm" | "stdlib" | "lock", ArrayBuffer>;
  tool: Tool;
  host: string;
  seconds: number;
  outputLimit: number;
}

export interface Launch {
  /** The path of the file to run. */
  script: string;
  /** Present if it is run as `python -m NAME` would be in that folder. */
  module?: { folder: string; name: string };
}

/** Each later message to a tracer. An evaluator gets the text of a question. */
export interface Program extends Launch {
  files: SourceFile[];
  /** Importable, but not part of the project. */
  libraries: SourceFile[];
}

/** Each later message to a sandbox that runs solvers. */
export interface Problem {
  source: string;
  /** As JSON. */
  facts: string;
}

const AnswerSchema = v.object({
  outcome: v.picklist(["value", "absent", "raised", "refused", "timedOut"]),
  type: v.exactOptional(v.string()),
  callee: v.exactOptional(v.string()),
  certain: v.exactOptional(v.boolean()),
});

/** What comes back. A program can send anything in the sandbox's name, so every message is checked. */
export const MessageSchema = v.variant("type", [
  v.object({ type: v.literal("ready") }),
  v.object({ type: v.literal("output"), text: v.string(), isError: v.boolean() }),
  v.object({ type: v.literal("traced"), json: v.string(), timedOut: v.boolean() }),
  v.object({ type: v.literal("answered"), answer: AnswerSchema }),
  v.object({ type: v.literal("failed"), cause: v.string() }),
]);

export type Message = v.InferOutput<typeof MessageSchema>;

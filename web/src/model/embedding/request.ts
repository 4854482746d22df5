// What an element's attributes and code blocks ask for. Each mistake is thrown as a sentence for the page's author.

import type { AlgorithmInfo, SourceFile, Suite } from "../../generated/wire.ts";
import { namesCase, readFragment } from "../work/link.ts";
import { algorithmOf, chosenAlgorithms, faultOf, readIds } from "../work/variants.ts";
import { MODES, withReplacedTruth, workOfCase, type Work } from "../work/work.ts";
import { messageOf } from "../../base/text.ts";
import type { Block } from "./blocks.ts";

export type Attributes = Partial<Record<string, string>>;

const TRUTH_FILE = "callgraph.json";

/** How the element presents its work. */
export interface Manner {
  theme: "light" | "dark" | "auto";
  isReadOnly: boolean;
  /** What an exercise asks for: `truth`, or an algorithm's id. */
  target: string | undefined;
  /** If the exercise asks for the points-to sets of these names, in place of edges. */
  pointers?: string[];
  playground: string | undefined;
}

export function needsSuite(attributes: Attributes): boolean {
  return attributes.case !== undefined || namesCase(attributes.link ?? "");
}

export function readRequest(
  attributes: Attributes,
  blocks: Block[],
  algorithms: AlgorithmInfo[],
  suite: Suite,
): { work: Work; manner: Manner } {
  const ids = algorithms.map(({ id }) => id);
  const choice = <T extends string>(name: string, allowed: readonly T[]): T | undefined =>
    attributes[name] === undefined ? undefined : oneOf(name, attributes[name], allowed);

  const algorithmIn = (name: string, value: string, others: string[] = []): string => {
    const [id = ""] = value.includes(":") ? readIds(value.toLowerCase()) : [oneOf(name, value, [...others, ...ids])];
    const fault = id.includes(":") && faultOf(id, algorithms);
    if (fault) throw new Error(`“${value}” is not a variant: ${fault}.`);
    return id;
  };

  const program = readProgram(attributes, blocks, suite);
  const { exercise } = attributes;
  const target = exercise === undefined ? undefined : algorithmIn("exercise", exercise || "truth", ["truth"]);
  const pointers = attributes.pointers?.match(/[^\s,]+/g) ?? undefined;
  if (attributes.pointers !== undefined && (!pointers || target === undefined || target === "truth"))
    throw new Error('An exercise on points-to sets needs names and an algorithm: pointers="a b" exercise="andersen".');
  if (target === "truth" && !program.truth)
    throw new Error('An exercise on the true edges needs a truth. Add one, or name an algorithm: exercise="pycg".');

  const named = readIds(attributes.algorithms ?? "");
  const listed = named.length > 0 ? named : program.settings.algorithms;
  const algorithm =
    attributes.algorithm === undefined ? program.view?.algorithm : algorithmIn("algorithm", attributes.algorithm);
  const chosen = listed?.map((id) => algorithmIn("algorithms", id));
  // An algorithm that is asked about must run.
  const needed = [target, algorithm].flatMap((id) => algorithmOf(id ?? "", algorithms) ?? []);
  const usual = needed.every(({ isDefault }) => isDefault)
    ? undefined
    : chosenAlgorithms({}, algorithms).map(({ id }) => id);
  const running = chosen ?? usual;
  const settings = defined({
    algorithms: running && [...new Set([...running, ...needed.map(({ id }) => id)])],
    language: choice("language", ["published", "full"]),
  });
  const step = readStep(attributes.step);
  const view = defined({
    mode: choice("view", MODES) ?? (step === undefined ? undefined : "steps"),
    algorithm,
    step,
    selected: readEdges(attributes.edge),
  });
  return {
    work: { ...program, settings: { ...program.settings, ...settings }, view: { ...program.view, ...view } },
    manner: {
      theme: choice("theme", ["light", "dark", "auto"]) ?? "auto",
      isReadOnly: attributes.readonly !== undefined,
      target,
      ...(pointers && { pointers }),
      playground: readAddress(attributes.playground),
    },
  };
}

/** Beside `link` or `case`, the blocks are only what a reader without scripts sees. */
function readProgram({ link, case: name }: Attributes, blocks: Block[], suite: Suite): Work {
  if (link !== undefined && name !== undefined) throw new Error("Give case or link, not both.");
  if (link !== undefined) return readLink(link, suite);
  if (name === undefined) return readCode(blocks);
  const found = suite.cases.find((candidate) => candidate.name === name);
  if (found) return workOfCase(found, suite.counted, {});
  throw new Error(`There is no case “${name}”. The playground lists them, with names such as args/callback.`);
}

function readLink(link: string, suite: Suite): Work {
  try {
    const work = readFragment(link.slice(link.indexOf("#") + 1), suite);
    if (work) return work;
    throw new Error("it has no code=, case= or v1= part.");
  } catch (cause) {
    throw new Error(`The link could not be opened: ${messageOf(cause)}`, { cause });
  }
}

function readCode(blocks: Block[]): Work {
  const isTruth = ({ file, truth }: Block): boolean => truth !== undefined || file === TRUTH_FILE;
  const files = blocks.filter((block) => !isTruth(block)).map(fileOf);
  if (files.length === 0)
    throw new Error(
      "There is no code. Put a <pre> block inside <call-scope>, or name a case. In Markdown, put a <div> around it.",
    );
  const repeated = files.find(({ path }, index) => files.findIndex((other) => other.path === path) < index);
  if (repeated) throw new Error(`Two blocks are ${repeated.path}. Name each, as in <pre data-file="util.py">.`);

  const [truth, another] = blocks.filter(isTruth);
  if (another) throw new Error("Two blocks are marked as the truth.");
  const work = withReplacedTruth({ title: "Embedded code", files, settings: {} }, truth?.text ?? "");
  const counted = oneOf("data-truth", truth?.truth || "all", ["all", "builtins", "project"]);
  return work.truth ? { ...work, truth: { ...work.truth, counted } } : work;
}

export function isProjectPath(path: string): boolean {
  return /^([^/.][^/]*\/)*[^/.][^/]*\.pyw?$/i.test(path);
}

function fileOf({ file: path = "main.py", text }: Block): SourceFile {
  if (isProjectPath(path)) return { path, text };
  throw new Error(`“${path}” is not the path of a Python file inside a project, such as shop/cart.py.`);
}

function readStep(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new Error(`“${text}” is not a value of step, which takes a whole number.`);
}

function readEdges(text: string | undefined): string[] | undefined {
  const keys = text?.replace(/\s*->\s*/g, "->").match(/[^\s,]+/g) ?? undefined;
  const wrong = keys?.find((key) => !/.->./.test(key));
  if (wrong === undefined) return keys;
  throw new Error(`“${wrong}” is not a value of edge, which takes a caller and a callee: main->main.f.`);
}

function readAddress(text: string | undefined): string | undefined {
  if (text === undefined || text === "none") return text;
  const url = URL.canParse(text, document.baseURI) ? new URL(text, document.baseURI) : undefined;
  if (url && /^https?:$/.test(url.protocol)) return url.href;
  throw new Error(`“${text}” is not a value of playground, which takes a web address, or none.`);
}

function oneOf<const T extends string>(name: string, value: string, allowed: readonly T[]): T {
  const found = allowed.find((candidate) => candidate === value.trim().toLowerCase());
  if (found !== undefined) return found;
  throw new Error(`“${value}” is not a value of ${name}. Choose from: ${allowed.join(", ")}.`);
}

function defined<T extends object>(fields: T): Partial<T> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<T>;
}

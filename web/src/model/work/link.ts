import type { Suite } from "../../generated/wire.ts";
import { pack, unpackWork } from "./packing.ts";
import { readIds } from "./variants.ts";
import { MODES, withTruth, workOfCase, type Settings, type View, type Work } from "./work.ts";

const KEY = "(?:code|case|truth|algorithms|language|entries|reach|from|basis|view|algorithm|step|edge)=";
/** Links older than these keys may have them in their code, as in a URL. A quote or a line's end then follows. */
const LATER_KEY = `(?:focus|file|hide)=(?:(?!["'\\n]|%2[27]|%0[aA]).){0,1000}?(?:$|&${KEY})`;
/** Splits only before a known key, so that hand-written code may hold a bare `&`. */
const NEXT_PARAMETER = new RegExp(`&(?=${KEY}|${LATER_KEY})`);

export const COMPARATOR_FRAGMENT = "#suite=bundled";

export function isComparatorFragment(fragment: string): boolean {
  return fragment.startsWith("#suite=");
}

export function namesCase(fragment: string): boolean {
  return /[#&]case=/.test(fragment);
}

export function shareFragment(work: Work): string {
  return packedFragment(pack(work));
}

export function packedFragment(packed: string): string {
  return `#v1=${packed}`;
}

export function caseFragment(name: string): string {
  return `#case=${encodeURIComponent(name).replaceAll("%2F", "/")}`;
}

/** The work that a URL fragment describes, if any. Throws if it is damaged. */
export function readFragment(fragment: string, suite: Suite): Work | undefined {
  if (isComparatorFragment(fragment)) return undefined;
  const parameters = new Map<string, string>();
  for (const parameter of fragment.replace(/^#/, "").split(NEXT_PARAMETER)) {
    const [, key, value] = /^(\w+)=(.*)$/s.exec(parameter) ?? [];
    if (key !== undefined && value !== undefined) parameters.set(key, percentDecode(value));
  }
  if (parameters.size === 0) return undefined;

  const work = readProgram(parameters, suite);
  const truth = parameters.get("truth");
  const settings = { ...work.settings, ...readSettings(parameters) };
  const view = { ...work.view, ...readView(parameters) };
  const read = { ...(truth === undefined ? work : withTruth(work, truth)), settings };
  return Object.keys(view).length > 0 ? { ...read, view } : read;
}

function readProgram(parameters: Map<string, string>, suite: Suite): Work {
  const [packed, code, name] = ["v1", "code", "case"].map((key) => parameters.get(key));
  if (packed !== undefined) return unpackWork(packed);
  if (code !== undefined) return { title: "Linked code", files: [{ path: "main.py", text: code }], settings: {} };
  if (name !== undefined) {
    const found = suite.cases.find((candidate) => candidate.name === name);
    if (!found) throw new Error(`there is no example called “${name}”.`);
    return workOfCase(found, suite.counted, {});
  }
  if ([...parameters.keys()].some((key) => /^v\d+$/.test(key))) throw new Error("it comes from a newer Callscope.");
  throw new Error("it has no code=, case= or v1= part.");
}

function readSettings(parameters: Map<string, string>): Settings {
  const settings: Settings = {};
  const [algorithms, language] = [parameters.get("algorithms"), parameters.get("language")];
  if (algorithms) settings.algorithms = readIds(algorithms);
  if (language === "published" || language === "full") settings.language = language;
  else if (language !== undefined) throw new Error(`its language is “${language}”, not published or full.`);
  const basis = parameters.get("basis");
  if (basis === "flow" || basis === "annotation" || basis === "name") settings.basis = basis;
  else if (basis !== undefined) throw new Error(`its basis is “${basis}”, not flow, annotation or name.`);
  const [entries, from] = ["entries", "from"].map((key) => parameters.get(key)?.match(/[^\s,+]+/g) ?? undefined);
  const to = parameters.get("reach");
  if (entries) settings.entries = entries;
  if (to) settings.reach = { to, from };
  else if (from) throw new Error("it has from= but no reach=.");
  return settings;
}

/** Throws an error whose message completes "The link could not be opened: …". */
export function readView(parameters: ReadonlyMap<string, string>): View {
  const view: View = {};
  const [mode, algorithm, step, edge] = ["view", "algorithm", "step", "edge"].map((key) => parameters.get(key));
  if (mode !== undefined) view.mode = MODES.find((known) => known === mode);
  if (mode !== undefined && !view.mode) throw new Error(`its view is “${mode}”, not one of ${MODES.join(", ")}.`);
  if (algorithm) view.algorithm = algorithm;
  if (step !== undefined && !/^\d{1,9}$/.test(step)) throw new Error(`its step is “${step}”, not a whole number.`);
  if (step !== undefined) view.step = Number(step);
  if (edge !== undefined && !edge.includes("->")) throw new Error(`its edge is “${edge}”, not caller->callee.`);
  if (edge !== undefined) view.selected = [edge.replace(/\s*->\s*/, "->").trim()];
  const [focus, file] = ["focus", "file"].map((key) => parameters.get(key)?.trim());
  if (focus) view.focus = focus;
  if (file) view.file = file;
  for (const hidden of parameters.get("hide")?.match(/[^\s,+]+/g) ?? []) {
    if (hidden === "builtins") view.hideBuiltins = true;
    else if (hidden === "libraries") view.hideLibraries = true;
    else throw new Error(`it hides “${hidden}”, not builtins or libraries.`);
  }
  return view;
}

/** Unlike in a query string, `+` stays a plus, and a `%` that begins no escape stays a percent sign. */
function percentDecode(text: string): string {
  try {
    return text.replace(/(?:%[0-9a-f]{2})+/gi, (escapes) => decodeURIComponent(escapes));
  } catch {
    throw new Error("it is damaged: its percent-encoding is not UTF-8.");
  }
}

// Reads the sentences that a lesson puts in double braces, and holds them against the algorithms and a real run.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { fullEdge } from "../../scripts/lesson/embed.js";
import { readLesson } from "../../scripts/lesson/markdown.js";
import { algorithms, importSource, SUITE, Workspace } from "./built.js";

const { readRequest } = await importSource("model/embedding/request.ts");
const IDS = algorithms().flatMap(({ id, isDefault }) => (isDefault ? id : []));
const workspace = new Workspace();

const EDGES = String.raw`(\S+ ?(?:->|→) ?\S+(?:(?:,| and) \S+ ?(?:->|→) ?\S+)*)`;
const each = (holds) => (facts, list) => list.split(/, | and /).every((edge) => holds(facts, facts.keyOf(edge)));
const ratio = (name) => (facts, percent) =>
  facts.score[name] !== null && Math.round(facts.score[name] * 100) === +percent;
const NUMBERS = "no one two three four five six seven eight nine".split(" ");
const count = (name) => (facts, number) => [NUMBERS.indexOf(number), +number].includes(facts.score[name].length);

/** What may be said of an algorithm, and when it is so. */
const OF_ALGORITHM = [
  [`finds? ${EDGES}`, each(({ found, ran }, edge) => found.has(edge) && ran.has(edge))],
  [`miss(?:es)? ${EDGES}`, each(({ found, ran }, edge) => !found.has(edge) && ran.has(edge))],
  [`wrongly reports? ${EDGES}`, each(({ found, ran }, edge) => found.has(edge) && !ran.has(edge))],
  [`rules? out ${EDGES}`, each(({ found, ran }, edge) => !found.has(edge) && !ran.has(edge))],
  [String.raw`reports? (\w+) false edges?`, count("extra")],
  [String.raw`miss(?:es)? (\w+) edges?`, count("missing")],
  ["(?:is|are) exact", ({ score }) => score.sound && score.complete],
  ["(?:is|are) sound", ({ score }) => score.sound],
  [String.raw`(?:has|have) a precision of (\d+)%`, ratio("precision")],
  [String.raw`(?:has|have) a recall of (\d+)%`, ratio("recall")],
];

const OF_PROGRAM = [
  [`makes the calls? ${EDGES}`, each(({ ran }, edge) => ran.has(edge))],
  [`never makes the calls? ${EDGES}`, each(({ ran }, edge) => !ran.has(edge))],
];

const VERB = String.raw`(?:finds?|miss(?:es)?|wrongly|reports?|rules?|is|are|has|have|makes|never) `;

/** All that is wrong with a lesson, each with its line; and how many claims were checked. */
export function check(markdown) {
  const problems = [];
  const attempt = (line, action) => {
    try {
      return action();
    } catch (error) {
      problems.push(`Line ${line}: ${error.message}`);
    }
  };
  const examples = readLesson(markdown).examples.flatMap((example) => {
    const files = attempt(example.line, () => filesOf(example));
    return files ? [{ ...example, files }] : [];
  });
  const runs = trace(examples.map(({ files }) => files));
  let checked = 0;
  for (const [index, example] of examples.entries()) {
    const program = attempt(example.line, () => new Program(example, runs[index]));
    if (!program) continue;
    attempt(example.line, () => program.checkTruth());
    if (example.edits.length === 0) attempt(example.line, () => program.checkAttributes());
    for (const { text, line } of example.claims) attempt(line, () => program.checkClaim(text));
    checked += example.claims.length;
  }
  return { problems, checked };
}

function filesOf({ embed: { files, attributes }, edits }) {
  const start = files.length > 0 ? files : SUITE.cases.find(({ name }) => name === attributes.case)?.files;
  if (!start) throw new Error(`There is no case “${attributes.case}”.`);
  return edits.reduce(edited, start);
}

/** The lines that a diff keeps or removes must stand together in exactly one place. */
function edited(files, { text: diff }) {
  const lines = diff.trimEnd().split("\n");
  const without = (sign) =>
    lines.flatMap((line) => (line.startsWith(sign) ? [] : `\n${line.slice(1)}`)).join("") + "\n";
  const [before, after] = [without("+"), without("-")];
  const pieces = files.map(({ text }) => `\n${text}`.split(before));
  const places = pieces.reduce((count, { length }) => count + length - 1, 0);
  if (places !== 1) throw new Error(`The edit fits ${places} places in the program, not one.`);
  return files.map(({ path }, index) => ({ path, text: pieces[index].join(after).slice(1) }));
}

function trace(programs) {
  const script = fileURLToPath(new URL("run_programs.py", import.meta.url));
  const input = JSON.stringify(programs);
  return JSON.parse(execFileSync("python3", [script], { input, encoding: "utf8", stdio: "pipe", timeout: 60_000 }));
}

function keysOf(graph) {
  return Object.entries(graph).flatMap(([caller, callees]) => callees.map((callee) => `${caller}->${callee}`));
}

/** One version of an example's code, with the calls that it made when it ran. */
class Program {
  constructor({ embed, files }, run) {
    if (run.partial) throw new Error(`The program does not run to its end: ${run.error?.type ?? run.warnings}`);
    Object.assign(this, { embed, files });
    const [diagnostic] = workspace.setFiles(files);
    if (diagnostic) throw new Error(diagnostic.message);
    const counts = ({ target }) =>
      target === "project" || embed.counted === "all" || (embed.counted === "builtins" && target === "builtin");
    this.truth = { edges: {}, optional: {} };
    for (const { caller, callee, optional } of run.edges.filter(counts))
      (this.truth[optional ? "optional" : "edges"][caller] ??= []).push(callee);
    this.ran = new Set(keysOf(this.truth.edges));
    this.names = new Set([...this.ran].flatMap((edge) => edge.split("->")));
    for (const id of IDS) for (const { name } of this.#analyse(id).nodes) this.names.add(name);
  }

  /** Also after an edit, since the reader's panes go on judging by the same truth. */
  checkTruth() {
    if (!this.embed.truth) return;
    const stated = keysOf(this.embed.truth);
    const differences = [
      ...stated.filter((edge) => !this.ran.has(edge)).map((edge) => `${edge} did not happen`),
      ...[...this.ran].filter((edge) => !stated.includes(edge)).map((edge) => `${edge} is left out`),
    ];
    if (differences.length > 0) throw new Error(`The truth is not that of a run: ${differences.join(", ")}.`);
  }

  /** The element's own reading of its attributes throws on any that it would refuse. */
  checkAttributes() {
    const { files, truth, counted } = this.embed;
    const blocks = files.map(({ path, text }) => ({ file: path, text }));
    if (truth) blocks.push({ truth: counted, text: JSON.stringify(truth) });
    const { edge, ...attributes } = { ...this.embed.attributes, playground: undefined };
    const { work } = readRequest(attributes, blocks, algorithms(), SUITE);
    const pairs = attributes.pointers?.split(" ").map((name) => [name, name]);
    // It throws for a name that the program lacks.
    if (pairs) workspace.pointsTo(attributes.exercise, {}, pairs);
    if (!edge) return;
    const key = this.#keyOf(edge);
    const isDrawn = (work.settings.algorithms ?? IDS).some((id) => this.#facts(id).found.has(key));
    if (!isDrawn && !(work.truth && this.ran.has(key))) throw new Error(`No pane has the edge ${key} to select.`);
  }

  checkClaim(text) {
    const plain = text
      .replaceAll("`", "")
      .replace(/ (still|also|now|again)(?= )/g, "")
      .replace(" and a ", " and has a ");
    const [, subject, rest] = new RegExp(`^(.+?) (${VERB}.+)$`).exec(plain) ?? [];
    if (!subject) throw new Error(`“${text}” is not a claim that can be checked.`);
    const isProgram = /^the program$/i.test(subject);
    const ids = isProgram
      ? [undefined]
      : /^every algorithm$/i.test(subject)
        ? IDS
        : subject.split(/, | and /).map(idOf);
    const panes = this.embed.attributes.algorithms?.split(/[\s,]+/) ?? IDS;
    const unseen = ids.find((id) => id && !panes.includes(id));
    if (unseen) throw new Error(`“${text}” speaks of ${unseen}, which has no pane in this example.`);
    for (const predicate of rest.split(new RegExp(`,? (?:and|but) (?=${VERB})`))) {
      const holds = meaningOf(predicate, isProgram ? OF_PROGRAM : OF_ALGORITHM);
      for (const id of ids) {
        const facts = this.#facts(id);
        if (holds(facts)) continue;
        const graph = id ? `${id} has ${[...facts.found].join(", ") || "no edge"}; ` : "";
        throw new Error(`“${text}” is not so: ${graph}a run has ${[...this.ran].join(", ") || "no edge"}.`);
      }
    }
  }

  #analyse(id) {
    return workspace.analyse(id, { language: this.embed.attributes.language }).graph;
  }

  #facts(id) {
    const facts = { ran: this.ran, keyOf: (edge) => this.#keyOf(edge) };
    if (!id) return facts;
    const { nodes, edges } = this.#analyse(id);
    const found = new Set(edges.map(({ caller, callee }) => `${nodes[caller].name}->${nodes[callee].name}`));
    return { ...facts, found, score: workspace.score(id, this.truth, this.embed.counted) };
  }

  /** A misspelt name would make every claim of absence true. */
  #keyOf(edge) {
    const key = fullEdge(edge, this.files);
    const unknown = key.split("->").find((name) => !this.names.has(name));
    if (unknown) throw new Error(`The program has no “${unknown}”.`);
    return key;
  }
}

function idOf(name) {
  const [, k, kind] = /^(\d)-(call|object|type)$/.exec(name) ?? [];
  if (k) return `andersen:k-${kind}=${k}`;
  const found = algorithms().find(({ id, title }) => name === id || name === title);
  if (!found) throw new Error(`There is no algorithm “${name}”.`);
  return found.id;
}

function meaningOf(predicate, phrases) {
  for (const [pattern, holds] of phrases) {
    const match = new RegExp(`^${pattern}$`).exec(predicate);
    if (match) return (facts) => holds(facts, match[1]);
  }
  throw new Error(`“${predicate}” is not a claim that can be checked.`);
}

import type { Catalogue } from "../../../model/engine/core.ts";
import type { Engine } from "../../../model/engine/engine.ts";
import type { Upload } from "../../../model/files/read.ts";
import { titleOf } from "../../../model/files/uploads.ts";
import type { AlgorithmInfo, Language } from "../../../generated/wire.ts";
import { Observable } from "../../../base/observable.ts";
import { chosenAlgorithms } from "../../../model/work/variants.ts";
import { optionsFor, type Settings } from "../../../model/work/work.ts";
import { messageOf } from "../../../base/text.ts";
import type { Choices } from "./choices.ts";
import { Measurer, type NamedSuite, type Tool } from "./measurer.ts";
import { FETCHED } from "./suites.ts";

/** Changing only these needs no new figures. */
const VIEWING: (keyof Choices)[] = ["across", "show", "first", "second", "column", "category"];

/** A suite without its errata, and the whole of it if that is more. */
export interface LoadedSuite extends NamedSuite {
  whole?: NamedSuite;
}

/** One comparison: the suites and tools at hand, the user's choices, and the figures that follow. */
export class Study extends Observable {
  readonly algorithms: AlgorithmInfo[];
  readonly measurer: Measurer;
  readonly suites: Partial<Record<Choices["suite"], LoadedSuite>>;
  choices: Choices = { suite: "bundled" };
  readonly #engine: Engine;
  /** A tool's outputs belong to the suite that they were loaded for. */
  readonly #tools: Partial<Record<Choices["suite"], Tool[]>> = {};

  constructor(engine: Engine, { algorithms, suite }: Catalogue) {
    super();
    this.#engine = engine;
    this.algorithms = algorithms;
    this.suites = { bundled: { name: "bundled", suite } };
    this.measurer = new Measurer(engine);
    this.measurer.subscribe(() => this.changed());
  }

  get loaded(): LoadedSuite | undefined {
    return this.suites[this.choices.suite];
  }

  get source(): NamedSuite | undefined {
    return (this.choices.errata && this.loaded?.whole) ?? this.loaded;
  }

  get tools(): Tool[] {
    return this.#tools[this.choices.suite] ?? [];
  }

  get settings(): Settings {
    const { algorithms, basis, options, language, from } = this.choices;
    return {
      algorithms,
      basis,
      options,
      entries: from && ["@tests"],
      language: language === "full" ? language : undefined,
    };
  }

  get chosen(): AlgorithmInfo[] {
    return chosenAlgorithms(this.settings, this.algorithms);
  }

  choose(change: Partial<Choices>): void {
    this.choices = { ...this.choices, ...change };
    if (Object.keys(change).every((key) => VIEWING.includes(key as keyof Choices))) this.changed();
    else this.measure();
  }

  replace(choices: Choices): void {
    this.choices = choices;
    this.measure();
  }

  /** Each suite has its own categories, and its own idea of which edges count. */
  chooseSuite(suite: Choices["suite"]): void {
    this.choose({
      suite,
      edges: undefined,
      errata: undefined,
      from: undefined,
      column: undefined,
      category: undefined,
    });
  }

  /** A link's suite, or one that is opened again, keeps its choices. So do the tools, as far as their outputs fit. */
  async openSuite(uploads: Upload[]): Promise<void> {
    const [before, own] = [this.suites.own, await this.#read(titleOf(uploads), uploads)];
    const tools: Tool[] = [];
    // A solver's replies are in the order of the old cases.
    for (const tool of this.#tools.own?.filter(({ replies }) => !replies) ?? [])
      await this.measurer.checkTool(own, tool).then(
        () => tools.push(tool),
        () => own.suite.warnings.push(`${tool.name} was removed, since none of its outputs belongs to this suite.`),
      );
    [this.suites.own, this.#tools.own] = [own, tools];
    if (this.choices.suite === "own" && (!before || before.name === own.name)) this.measure();
    else this.chooseSuite("own");
  }

  async addTool(tool: Tool): Promise<void> {
    const { choices, source, tools } = this;
    if (!source) return;
    await this.measurer.checkTool(source, tool);
    this.#tools[choices.suite] = [...tools.filter(({ name }) => name !== tool.name), tool];
    this.measure();
  }

  removeTool(removed: Tool): void {
    this.#tools[this.choices.suite] = this.tools.filter((tool) => tool !== removed);
    this.measure();
  }

  measure(): void {
    const { source, choices, settings } = this;
    if (!source) return void this.#fetchSuite();
    const tools = this.tools.filter(({ replies }) => !replies || replies.length === source.suite.cases.length);
    const algorithms = this.chosen.flatMap(({ id, defaultLanguage }) => {
      const hasTwo = choices.language === "both" && defaultLanguage !== "full" && !id.includes(":language=");
      const languages: (Language | undefined)[] = hasTwo ? ["published", "full"] : [settings.language];
      return languages.map((language) => ({ id, options: optionsFor({ ...settings, language }, id) }));
    });
    this.measurer.request({ source, algorithms, tools, counted: choices.edges, mean: choices.mean });
  }

  async #read(name: string, uploads: Upload[]): Promise<LoadedSuite> {
    const { suite, whole } = await this.#engine.call("readSuite", [uploads, titleOf(uploads)]);
    return { name, suite, whole: whole && { name, suite: whole } };
  }

  async #fetchSuite(): Promise<void> {
    const { suite } = this.choices;
    const fetched = FETCHED.find(({ value }) => value === suite);
    if (!fetched)
      return this.measurer.stop("This comparison used a suite from disk, which a link cannot hold. Open it again.");
    if (!FETCHED_SUITES.includes(suite))
      return this.measurer.stop(`This site was built without the suite ${fetched.name}.`);
    this.measurer.stop();
    try {
      const response = await fetch(`suites/${suite}.zip`);
      if (!response.ok) throw new Error(`the server answered ${response.status}.`);
      const loaded = await this.#read(fetched.name, [{ path: `${suite}.zip`, file: await response.blob() }]);
      this.suites[suite] ??= loaded;
      if (this.choices.suite === suite) this.measure();
    } catch (error) {
      if (this.choices.suite === suite)
        this.measurer.stop(`The suite ${fetched.name} could not be loaded: ${messageOf(error)}`);
    }
  }
}

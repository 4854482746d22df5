import type { Case, Suite } from "../../generated/wire.ts";
import opening from "../../wasm/opening.json?raw";
import address from "../../wasm/suite.json?url";
import { haveSameCode } from "./naming.ts";
import { formatTruth, workOfCase, type Settings, type Work } from "./work.ts";

export async function fetchSuite(): Promise<Suite> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return (await response.json()) as Suite;
}

/** The bundled suite. It would add a tenth to the first load, so at first it has only the opening case. */
export class Examples {
  suite = JSON.parse(opening) as Suite;
  readonly opening = this.suite.cases[0];
  isWhole = false;
  #loading: Promise<void> | undefined;

  load(): Promise<void> {
    return (this.#loading ??= fetchSuite().then(
      (suite) => {
        // Untouched work is known by the identity of its files.
        const cases = suite.cases.map((one) => (one.name === this.opening?.name ? this.opening : one));
        [this.suite, this.isWhole] = [{ ...suite, cases }, true];
      },
      (error: unknown) => {
        this.#loading = undefined;
        throw error;
      },
    ));
  }

  /** The example of this name, or else the opening one. */
  work(name: string | undefined, settings: Settings): Work {
    const found = this.#named(name) ?? this.opening;
    if (!found) throw new Error("The bundled suite is empty.");
    return workOfCase(found, this.suite.counted, settings);
  }

  isUntouched({ files }: Work): boolean {
    return this.suite.cases.some((one) => one.files === files);
  }

  /** Whether the truth is still the one that came with the example. */
  hasTruthOf({ case: name, truth }: Work): boolean {
    const found = this.#named(name);
    return found !== undefined && !truth?.run && truth?.text === formatTruth(found.truth.edges);
  }

  /** An example that has come through a link is untouched still. */
  async recognise(work: Work): Promise<Work> {
    if (work.title !== work.case) return work;
    if (!this.#named(work.case)) await this.load().catch(() => undefined);
    const files = this.#named(work.case)?.files;
    return files && haveSameCode(files, work.files) ? { ...work, files } : work;
  }

  #named(name: string | undefined): Case | undefined {
    return this.suite.cases.find((one) => one.name === name);
  }
}

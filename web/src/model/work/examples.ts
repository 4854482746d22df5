import type { Suite } from "../../generated/wire.ts";
import opening from "../../wasm/opening.json?raw";
import address from "../../wasm/suite.json?url";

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
}

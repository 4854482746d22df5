import { caseFragment, packedFragment } from "./link.ts";
import type { Pack } from "./packing.ts";
import { sizeOf, type Work } from "./work.ts";

/** Larger work is not mirrored in the address bar. */
const ADDRESS_LIMIT = 50_000;
const MIRROR_DELAY_MILLISECONDS = 400;

export function fitsAddress(work: Work): boolean {
  return sizeOf(work) <= ADDRESS_LIMIT;
}

/** The short address of an example that nothing has been done to. */
export function plainFragment({ case: name, settings, pinned, view }: Work): string | undefined {
  const isPlain = !pinned && Object.keys({ ...settings, ...view }).length === 0;
  return name !== undefined && isPlain ? caseFragment(name) : undefined;
}

/** Packs work for the address bar once it has stopped changing, so that a keystroke does not pay for it. */
export class Mirror {
  readonly #pack: Pack;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(pack: Pack) {
    this.#pack = pack;
  }

  request(work: Work, show: (fragment: string) => void): void {
    this.cancel();
    const timer = (this.#timer = setTimeout(() => {
      this.#pack(work).then(
        (packed) => this.#timer === timer && show(packedFragment(packed)),
        // Nothing depends on it: the next change tries again.
        () => undefined,
      );
    }, MIRROR_DELAY_MILLISECONDS));
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}

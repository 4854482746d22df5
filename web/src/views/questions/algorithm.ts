import type { Session } from "../../model/session/session.ts";

const MOST_THOROUGH = "fusion";

/** The one algorithm whose graph answers a question about the whole program. */
export function answeringAlgorithm({ chosen }: Session): string {
  return (chosen.find(({ id }) => id === MOST_THOROUGH) ?? chosen.at(-1))?.id ?? MOST_THOROUGH;
}

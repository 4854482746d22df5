// Names as the page shows them.

import type { Node } from "../../generated/wire.ts";
import { isLibraryPath } from "../engine/libraries.ts";

/** The package or module that all of the project's names begin with, dot included, or nothing. */
export function commonPrefix(nodes: Iterable<Node>): string {
  const own = [...nodes].filter(({ location }) => !isLibraryPath(location?.file));
  const modules = [...new Set(own.flatMap(({ module }) => module ?? []))].map((module) => `${module}.`);
  const candidates = parentsOf(modules[0] ?? "").map((outer) => `${outer}.`);
  return candidates.findLast((prefix) => modules.every((module) => module.startsWith(prefix))) ?? "";
}

/** `main.Dog.speak` becomes `Dog.speak`, `<builtin>.len` `len`, and `<**PyStr**>.join` `str.join`. */
export function shortName(name: string, prefix: string): string {
  if (prefix && name.startsWith(prefix)) return name.slice(prefix.length);
  return name.replace(/^<builtin>\./, "").replace(/^<\*\*Py(\w+)\*\*>/, (_, type: string) => type.toLowerCase());
}

/** `a.b.c` gives `a` and `a.b`. */
export function parentsOf(name: string): string[] {
  const parents = [];
  for (let dot = name.indexOf("."); dot > 0; dot = name.indexOf(".", dot + 1)) parents.push(name.slice(0, dot));
  return parents;
}

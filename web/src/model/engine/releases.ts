/** As in `Jinja2-3.1.4-py3-none-any.whl` and `python-jose-3.4.tar.gz`. */
const RELEASE = /^(.+?)-(\d[^-]*?)(?:-.*\.whl|\.tar\.gz|\.zip)/i;

/** Of several releases of one package, the earliest is the installed one, and the others are upgrades. */
export function sortReleases(names: string[] = []): { installed: string[]; upgrades: string[] } {
  const releases = names.map((name) => {
    const [, distribution, version = ""] = RELEASE.exec(name) ?? [];
    return { name, version, distribution: distribution?.toLowerCase().replace(/[-_.]+/g, "-") };
  });
  const upgrades = releases
    .filter(({ distribution, version }) =>
      releases.some(
        (other) =>
          distribution !== undefined &&
          other.distribution === distribution &&
          other.version.localeCompare(version, "en", { numeric: true }) < 0,
      ),
    )
    .map(({ name }) => name);
  return { installed: names.filter((name) => !upgrades.includes(name)), upgrades };
}

/** `Jinja2 3.1.4` */
export function releaseTitle(name: string): string {
  return RELEASE.exec(name)?.slice(1).join(" ") ?? name;
}

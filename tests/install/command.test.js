// The command, installed from git as a user would, and run where there is no checkout and no Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../scripts/shell.js";
import { folderOf } from "../browser/recipes.js";

const run = (cwd, program, args, env) => execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

/** A repository of the files that git tracks, as they are now, so that the test sees what is not yet committed. */
function publish(repository) {
  const files = run(ROOT, "git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0");
  for (const file of files.filter((file) => file && existsSync(path.join(ROOT, file)))) {
    cpSync(path.join(ROOT, file), path.join(repository, file), { verbatimSymlinks: true });
  }
  const author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  for (const args of [["init"], ["add", "--all", "--force"], [...author, "commit", "--message", "All"]]) {
    run(repository, "git", args);
  }
}

/**
 * Copies the libraries that `cargo test` has compiled from the same sources, and lists those sources. Only the command
 * and the core, which embeds the clone's suite, are left to compile. Sharing `target/` itself would have Cargo take our
 * build of those two for the clone's.
 */
function lendLibraries(target) {
  run(ROOT, "cargo", ["test", "--no-run", "--locked"]);
  const debug = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug");
  const isLeft = (file) => /callscope([-_]core)?-[\da-f]{16}/.test(path.basename(file));
  const isLibrary = (file) => /^(deps|lib.*|.*\.d)$/.test(path.basename(file));
  for (const part of [".fingerprint", "build", "deps"]) {
    const filter = (file) => !isLeft(file) && (part !== "deps" || isLibrary(file));
    const options = { recursive: true, preserveTimestamps: true, filter };
    cpSync(path.join(debug, part), path.join(target, "debug", part), options);
  }
  const deps = path.join(target, "debug/deps");
  return readdirSync(deps)
    .filter((name) => name.endsWith(".d"))
    .flatMap((name) => readFileSync(path.join(deps, name), "utf8").match(/^crate\/.*(?=:$)/gm) ?? []);
}

test("the command, installed from git", async (t) => {
  const folder = folderOf(t, { "shop/cart.py": "def total(): pass\ndef pay(): total()\n" });
  const repository = path.join(folder, "repository");
  publish(repository);
  const sources = lendLibraries(path.join(folder, "target")).filter((file) => existsSync(path.join(ROOT, file)));
  assert.ok(sources.includes("crate/ir/src/lib.rs"));
  // Cargo does not look at a clone's files when it has their library.
  assert.deepEqual(
    sources.filter((file) => !existsSync(path.join(repository, file))),
    [],
  );
  const quickly = ["--locked", "--debug", "--target-dir", path.join(folder, "target")];
  run(folder, "cargo", ["install", "--git", pathToFileURL(repository).href, "callscope", "--root", folder, ...quickly]);
  rmSync(repository, { recursive: true });
  const callscope = (...args) => run(folder, path.join(folder, "bin/callscope"), args, { PATH: "" });

  await t.test("analyses a project", () => {
    assert.deepEqual(JSON.parse(callscope("analyze", "shop", "--format", "pycg"))["cart.pay"], ["cart.total"]);
  });

  await t.test("holds the bundled suite", () => {
    const [{ cases, totals }] = JSON.parse(callscope("bench", "-a", "cha", "--format", "json")).algorithms;
    const truths = run(ROOT, "git", ["ls-files", "benchmark-suite/**/callgraph.json"]).trim().split("\n");
    assert.equal(cases.length, truths.length);
    assert.ok(totals.truePositives > 0);
  });

  await t.test("writes completions that bash runs", () => {
    const script = `${callscope("completions", "bash")}
      COMP_WORDS=(callscope ana); COMP_CWORD=1; _callscope callscope ana callscope; echo "\${COMPREPLY[@]}"`;
    assert.equal(run(folder, "bash", ["-c", script]).trim(), "analyze");
  });
});

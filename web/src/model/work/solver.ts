// The user's own solver, which is a part of the settings.

import type { Work } from "./work.ts";

export const SOLVER_NAME = "solver.py";
/** Stands for the solver where a file's path is expected. No Python file has this one. */
export const SOLVER_PATH = "<solver>";

export const STARTER = `"""Finds only the calls that name a function directly. Can you do better?

facts["allocate"]   scope, target, object, kind    target = object
facts["copy"]       scope, target, source          target = source
facts["load"]       scope, target, base, field     target = base.field
facts["store"]      scope, base, field, source     base.field = source
facts["call"]       scope, site, target, callee    target = callee(...)
facts["argument"]   site, position, name, source
facts["parameter"]  function, position, name, variable, default
facts["return"]     function, variable
facts["class"]      owner, name, variable          a member of a class
facts["base"]       owner, position, ancestor      its resolution order
"""


def solve(facts):
    named = {row.target: row.object for row in facts["allocate"] if row.kind != "class"}
    for call in facts["call"]:
        if call.callee in named:
            yield call.scope, named[call.callee]
`;

export function solverText({ settings }: Work): string {
  return settings.solver?.text ?? STARTER;
}

export function withSolver(work: Work, text: string, assignment = work.settings.solver?.assignment): Work {
  return { ...work, settings: { ...work.settings, solver: { text, ...(assignment && { assignment }) } } };
}

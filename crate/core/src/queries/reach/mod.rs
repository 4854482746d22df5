//! Whether the application can get to a function: by calls, imports and class statements.

mod doubts;
mod search;
mod target;

use std::collections::BTreeSet;

use self::search::Search;
use self::target::Target;
use crate::output::export::count;
use crate::queries::names::{own_scopes_named, suggestion};
use crate::wire::{FORMAT_VERSION, Reach, ReachAnswer, ReachQuery};
use crate::{CallGraph, Error, Project};

impl Project {
    /// For a graph of these very files and libraries. Fails if a start names nothing in the application.
    pub fn reach(&mut self, graph: &CallGraph, query: ReachQuery) -> Result<Reach, Error> {
        let name = target::spelling(&query.to);
        // Whether a name exists may only show in a module that the application never imports.
        let mut with_target = graph.dependencies.clone();
        self.include(BTreeSet::from([name.clone()]), &mut with_target);
        let target = Target::find(&self.program(&with_target).code, graph, &name);

        let program = self.program(&graph.dependencies);
        let code = &program.code;
        let (names, role) =
            if query.from.is_empty() { (&graph.run.configuration.entries, "entry") } else { (&query.from, "start") };
        let mut starts: Vec<_> = if names.is_empty() { code.application_scopes().collect() } else { Vec::new() };
        for name in names {
            let scopes = own_scopes_named(code, name.trim(), role)?;
            // An entry cannot run without its module.
            let modules = scopes.iter().flat_map(|&id| code.bodies_imported(id, &code.module_of(id).source.module));
            starts.extend(modules.filter(|_| query.from.is_empty()).chain(scopes.iter().copied()));
        }
        let search = Search::new(&program, graph, &starts);
        let chain = search.shortest_chain(&target.names);

        let (mut unresolved, mut doubts) = (Vec::new(), Vec::new());
        let (answer, summary) = match &chain {
            Some(steps) if steps.is_empty() => (
                ReachAnswer::Reachable,
                format!("{name} is reachable: it is part of the code that the search starts from"),
            ),
            Some(steps) => (ReachAnswer::Reachable, format!("{name} is reachable in {}", count(steps.len(), "step"))),
            None if target.names.is_empty() => (
                ReachAnswer::Unknown,
                format!("`{name}` matches no function, class or module{}", suggestion(&target.near)),
            ),
            None => {
                unresolved.extend(graph.unresolved.iter().filter(|call| search.has_reached(&call.caller)).cloned());
                doubts = doubts::doubts(graph, &search);
                (ReachAnswer::Unreachable, unreachable(&name, doubts.is_empty(), &target))
            }
        };
        Ok(Reach {
            version: FORMAT_VERSION,
            run: graph.run.clone(),
            query,
            answer,
            certain: answer != ReachAnswer::Unknown && doubts.is_empty(),
            doubts,
            summary,
            targets: target.names.into_iter().collect(),
            chain: chain.unwrap_or_default(),
            unresolved,
            near: target.near,
        })
    }
}

fn unreachable(name: &str, is_certain: bool, target: &Target) -> String {
    let mut words = match is_certain {
        true => format!("{name} is not reachable"),
        false => format!("No chain to {name} was found, but it is not ruled out"),
    };
    if !target.is_confirmed {
        words += ". Its source is absent, so the name could not be checked";
        words += &suggestion(&target.near);
    }
    words
}

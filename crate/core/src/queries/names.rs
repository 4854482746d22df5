//! From a name that a user typed to the code that it means.

use callscope_ir::Order;
use callscope_semantics::Program;

use crate::Error;

const MAX_NEAR_NAMES: usize = 5;

/// The call graph's name for one that is whole, or that is the end of just one of the known names.
pub(crate) fn completed<'a>(
    name: &str,
    role: &'static str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<String, Error> {
    let ends_so = |other: &&str| other.strip_suffix(name).is_some_and(|start| start.ends_with('.'));
    let mut endings = Vec::from_iter(known.clone().filter(ends_so).map(str::to_owned));
    endings.order();
    endings.dedup();
    match &endings[..] {
        _ if known.clone().any(|other| other == name) => Ok(name.to_owned()),
        [only] => Ok(only.clone()),
        [] => Err(Error::UnknownName { role, name: name.to_owned(), near: near_names(name, known) }),
        _ => Err(Error::AmbiguousName { role, name: name.to_owned(), names: endings }),
    }
}

fn scope_names<'a>(program: &'a Program) -> impl Iterator<Item = &'a str> + Clone {
    Vec::from_iter(program.project_scopes().map(|id| program.scope(id).qualified_name.as_str())).into_iter()
}

pub(crate) fn caller_named(program: &Program, name: &str) -> Result<String, Error> {
    completed(name.trim(), "caller", scope_names(program))
}

/// A class stands for its `__init__`, unless a function shares its name. A dotted name outside the application is taken
/// as it is, called or not.
pub(crate) fn callee_named(program: &Program, library_names: &[String], name: &str) -> Result<String, Error> {
    let name = name.trim();
    let is_foreign = name.split_once('.').is_some_and(|(first, _)| program.follow_name(first).is_none());
    match completed(name, "callee", scope_names(program)) {
        Ok(own) => {
            let initializer = format!("{own}.__init__");
            let mut scopes = program.project_scopes().map(|id| program.scope(id));
            let is_function = scopes.any(|scope| scope.kind.is_callable() && scope.qualified_name == own);
            Ok(if !is_function && scope_names(program).any(|other| other == initializer) { initializer } else { own })
        }
        Err(Error::UnknownName { .. }) if program.is_builtin(name) => Ok(format!("<builtin>.{name}")),
        Err(error @ Error::UnknownName { .. }) => completed(name, "callee", library_names.iter().map(String::as_str))
            .or_else(|_| if is_foreign { Ok(name.to_owned()) } else { Err(error) }),
        ambiguous => ambiguous,
    }
}

/// The known names that may have been meant, the likeliest first: a slip of the keys, or the wrong module in front.
pub(crate) fn near_names<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Vec<String> {
    let last = |name: &'_ str| name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let (wanted, mut near) = (last(name), Vec::new());
    for candidate in known.filter(|&candidate| candidate != name) {
        let own = last(candidate);
        let slips = strsim::osa_distance(&wanted, &own);
        if slips <= wanted.len().div_ceil(4) || (wanted.len() > 3 && own.contains(&wanted)) {
            near.push((strsim::osa_distance(name, candidate).min(4), slips, candidate.len(), candidate));
        }
    }
    near.order();
    near.dedup();
    near.into_iter().take(MAX_NEAR_NAMES).map(|(.., name)| name.to_owned()).collect()
}

/// The end of a message that offers them.
pub(crate) fn suggestion(near: &[String]) -> String {
    if near.is_empty() { String::new() } else { format!("; near names: {}", near.join(", ")) }
}

//! Pairs each truth with its program, and names the case.
//!
//! ```text
//! args/call/callgraph.json                       PyCG's layout: the program is beside its truth
//! ground_truth/micro/args/call/callgraph.json    JARVIS's: it is in dataset/micro/args/call/
//! ```

use std::collections::BTreeSet;

use super::artifacts::JARVIS_TRUTHS;
use super::{TRUTH_FILE, is_named};
use crate::input::layout::{is_python_path, split};

/// Each folder is empty, or ends in a slash.
pub(super) struct Place<'a> {
    pub name: String,
    pub truth: &'a str,
    pub program: Option<&'a str>,
}

/// `base` is the folder that names start from, at the latest. A case that is that folder has the suite's `own_name`.
pub(super) fn find<'a>(paths: &[&'a str], base: &str, own_name: &str) -> Vec<Place<'a>> {
    let truths: BTreeSet<_> = paths
        .iter()
        .map(|path| split(path))
        .filter(|(_, name)| is_named(name, TRUTH_FILE))
        .map(|(folder, _)| folder)
        .collect();
    let with_python: BTreeSet<_> = paths.iter().filter(|path| is_python_path(path)).flat_map(|p| folders(p)).collect();
    let with_truths: BTreeSet<_> = truths.iter().flat_map(|truth| folders(truth)).collect();
    let without_truth: Vec<_> = with_python.difference(&truths).copied().collect();

    let place = |truth: &'a str| {
        let beside = with_python.contains(truth).then_some(truth);
        // JARVIS's folder holds stray copies of some programs, which are not the ones to analyse.
        let is_apart = beside.is_none() || truth.split('/').any(|part| part == JARVIS_TRUTHS);
        let candidates = without_truth.iter().filter(|_| is_apart);
        let parallel = candidates.filter_map(|&program| Some((program, shared_tail(truth, program, &with_truths)?)));
        match parallel.max_by_key(|(_, tail)| tail.len()) {
            Some((program, tail)) => (tail, truth, Some(program)),
            None => (truth.strip_prefix(base).unwrap_or(truth), truth, beside),
        }
    };
    let mut places: Vec<_> = truths.into_iter().map(place).collect();

    // A folder around all the cases is no category.
    while let Some(top) = places.iter().find(|place| place.2.is_some()).and_then(|place| folders(place.0).nth(1)) {
        let is_inside = |name: &str| name.strip_prefix(top).is_some_and(|rest| rest.matches('/').count() >= 2);
        if !places.iter().all(|(name, _, program)| program.is_none() || is_inside(name)) {
            break;
        }
        places.iter_mut().for_each(|(name, ..)| *name = name.strip_prefix(top).unwrap_or(name));
    }
    let name = |folder: &str| folder.strip_suffix('/').unwrap_or(own_name).to_owned();
    places.into_iter().map(|(folder, truth, program)| Place { name: name(folder), truth, program }).collect()
}

/// The folders that look like cases, and have no truth: those with a `main.py`, or with Python files beside a case.
/// Those that are `used`, as for stubs, do not count.
pub(super) fn without_truth<'a>(paths: &[&'a str], places: &[Place], used: &[&str]) -> BTreeSet<&'a str> {
    let programs = Vec::from_iter(places.iter().filter_map(|place| place.program));
    let taken = [&programs, &Vec::from_iter(places.iter().map(|place| place.truth)), used].concat();
    let parent = |folder: &'_ str| split(folder.trim_end_matches('/')).0.to_owned();
    let parents = BTreeSet::from_iter(programs.iter().map(|program| parent(program)));
    let is_free = |folder: &str| taken.iter().all(|other| !other.starts_with(folder) && !folder.starts_with(other));
    let case_around = |path: &'a str| {
        let is_case = |folder: &str| parents.contains(&parent(folder)) || path.strip_prefix(folder) == Some("main.py");
        folders(path).find(|folder| is_case(folder) && is_free(folder))
    };
    let is_stray = |path: &str| path.split('/').any(|part| part == JARVIS_TRUTHS);
    paths.iter().filter(|path| is_python_path(path) && !is_stray(path)).filter_map(|path| case_around(path)).collect()
}

/// The folders around a path, outermost first.
pub(super) fn folders(path: &str) -> impl Iterator<Item = &str> {
    [""].into_iter().chain(path.match_indices('/').map(|(slash, _)| &path[..=slash]))
}

/// The case's name, if two folders differ in one part, and the program's side holds no truths, as another category
/// would. JARVIS's suite writes one category with `_` on one side and a space on the other.
fn shared_tail<'a>(truth: &'a str, program: &str, with_truths: &BTreeSet<&str>) -> Option<&'a str> {
    let (ours, theirs) = (truth.replace(' ', "_"), program.replace(' ', "_"));
    if ours == theirs {
        return Some(truth);
    }
    let common = folders(&ours).take_while(|folder| theirs.starts_with(folder)).last()?.len();
    let after_next_part = |path: &str| Some(common + path[common..].find('/')? + 1);
    let (our_tail, their_tail) = (after_next_part(&ours)?, after_next_part(&theirs)?);
    let is_parallel = ours[our_tail..] == theirs[their_tail..] && !with_truths.contains(&program[..their_tail]);
    Some(&truth[our_tail..]).filter(|tail| is_parallel && !tail.is_empty())
}

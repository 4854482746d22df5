//! Each way to nest or to chain, at its limit and far past it.

use callscope_core::wire::Language;
use callscope_core::{Project, algorithms};

use crate::generated::{Generated, generate};
use crate::{analyser, check_each, reading_problems};

/// Each program ends in a call of `last`.
fn check(project: &mut Project, program: &Generated) {
    project.set_files(program.files.clone().into(), &|| {});
    let messages = reading_problems(project);
    if let Some(limit) = &program.limit {
        return assert!(matches!(&messages[..], [message] if message.contains(limit)), "{messages:?}");
    }
    assert_eq!(messages, [""; 0]);
    for info in algorithms() {
        let graph = project.analyse(&analyser(&info.id, Language::Full)).unwrap();
        assert!(graph.run.finished && graph.calls().any(|(_, callee)| &**callee == "main.last"), "{}", info.id);
    }
}

#[test]
fn every_shape_works_at_its_limit_and_is_refused_past_it() {
    let check_all = || {
        let mut project = Project::default();
        check_each(generate("extreme", 0..0), |program| program.name.clone(), |program| check(&mut project, program));
    };
    // Unoptimised frames are several times as large. The wasm has 8 MB.
    let stack_size = if cfg!(debug_assertions) { 256 << 20 } else { 8 << 20 };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(stack_size).build().unwrap();
    pool.install(check_all);
}

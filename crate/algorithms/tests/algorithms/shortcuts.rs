//! Caches and shared work make a run faster, and must change nothing that it finds.

use std::collections::BTreeSet;

use callscope_algorithms::{Language, Options, all};
use callscope_ir::{Interner, Source, lower};
use callscope_semantics::{Callee, Findings, Library, Program};

use crate::fixture::bundled_programs;

/// In no particular order, and with library callees by name, since their numbers follow the order of work.
fn facts(findings: &Findings) -> BTreeSet<String> {
    let calls = findings.all_calls().map(|call| match call.callee {
        Callee::Project(_) => format!("{call:?}"),
        Callee::Library(name) => format!("{:?} {:?} {}", call.caller, call.span, findings.library_names[name as usize]),
    });
    calls.chain(findings.unresolved.iter().map(|call| format!("{call:?}"))).collect()
}

/// Some shortcuts are taken only for large sets, or in functions that are analysed again and again.
fn crowded_program() -> String {
    let start = "
known = []
class Box:
    def put(self, item): self.item = item
    def use(self, other):
        for _ in other: self.item.run(other)
        return self.item + other
def drain():
    for function in known: function()
box = Box()
";
    let classes = (0..12).map(|index| {
        format!(
            "class C{index}:\n def run(self, other): box.put(C{}())\n def __radd__(self, left): return self\n\
             def user{index}(): box.use(C{index}()).run([])\n",
            index + 1
        )
    });
    let functions = (0..80).map(|index| format!("def f{index}(): box.put(C0())\nknown.append(f{index})\n"));
    classes.chain(functions).fold(start.to_owned(), |text, part| text + &part)
}

/// Searches up a long chain of bases skip the classes that know nothing of a name.
fn deep_program() -> String {
    let link = |index: usize| {
        let member = if index.is_multiple_of(17) { "def near(self): pass" } else { "pass" };
        format!(
            "class C{index}(C{}):\n {member}\nC{index}().near()\nC{index}().far()\nC{index}().outside()\n",
            index - 1
        )
    };
    (1..60)
        .map(link)
        .fold("import ext\nclass C0(ext.Base):\n def far(self): pass\n".to_owned(), |text, part| text + &part)
}

#[test]
fn every_bundled_program_has_the_same_graph_without_shortcuts() {
    let mut interner = Interner::new();
    let library = Library::new(&mut interner);
    let mut steps = [0, 0];
    for text in bundled_programs().into_iter().chain([crowded_program(), deep_program()]) {
        let source =
            Source { path: "main.py".into(), module: "main".into(), is_package: false, text: text.as_str().into() };
        let module = lower(source).link(&mut interner);
        let program = Program::new(&interner, &library, [&module]);
        for (algorithm, language) in
            all().into_iter().flat_map(|one| [(one, Language::Published), (one, Language::Full)])
        {
            let mut options = Options::new(&algorithm.describe(), Some(language), []).unwrap();
            let [with, without] = [true, false].map(|takes_shortcuts| {
                options.takes_shortcuts = takes_shortcuts;
                algorithm.analyse(&program, &options)
            });
            assert_eq!(facts(&with), facts(&without), "{} with {language:?} on\n{text}", algorithm.describe().id);
            steps = [steps[0] + with.steps, steps[1] + without.steps];
        }
    }
    assert_ne!(steps[0], steps[1], "the switch makes no difference to the work");
}

//! Caches, shared work, the order of work and unrelated code must change nothing that a run finds.

use std::collections::BTreeSet;

use callscope_algorithms::{Algorithm, Language, Options, all};
use callscope_ir::{Interner, Source, lower};
use callscope_semantics::{Callee, Findings, Handover, Library, Limit, Limits, Program};

use crate::fixture::{bundled_programs, corner_programs};

/// In no particular order, and with library callees by name, since their numbers follow the order of work.
fn facts(findings: &Findings) -> BTreeSet<String> {
    let calls = findings.all_calls().map(|call| match call.callee {
        Callee::Project(_) => format!("{call:?}"),
        Callee::Library(name) => format!("{:?} {:?} {}", call.caller, call.span, findings.library_names[name as usize]),
    });
    let handovers = findings.handovers.iter().map(|given| {
        let via = given.via.map(|name| &findings.library_names[name as usize]);
        format!("{:?} {via:?}", Handover { via: None, ..*given })
    });
    calls.chain(handovers).chain(findings.unresolved.iter().map(|call| format!("{call:?}"))).collect()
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

/// A family whose large sets are mirrored, tested, returned, guessed at, unpacked and handed over, each in several
/// places.
fn family_program() -> String {
    let start = "
import functools, heapq, outside
class Node:
    def same(self, other):
        if isinstance(other, Node): return other
        return None
    def all(self): return pick()
    def walk(self, first=None, second=print, *rest, **named): second(first.all())
    later = functools.partial(lambda: Node().all())
def pick():
    for node in nodes: return node
def forward(*args, **kwargs): pick().walk(*args, **kwargs)
def typed(node: Node, text: str): return node.all()
def guessed(unknown): unknown.same(pick()).all()
def guessed_too(unknown): unknown.same(pick()).walk()
def give(value): outside.take(value), outside.other(value), heapq.heappush([], value)
nodes = []
";
    let classes = (0..14).map(|index| {
        let base = if index % 4 == 3 { "Node, outside.Base" } else { "Node" };
        format!(
            "class N{index}({base}):\n def own{index}(self): pass\n def __lt__(self, other): pass\n\
             def use{index}():\n nodes.append(N{index}())\n give(N{index}())\n forward(pick(), second=use{index})\n \
             one = pick().all().same(typed(pick(), pick()))\n if isinstance(one, N{index}): one.own{index}()\n \
             else: one.walk(one)\nuse{index}()\n"
        )
    });
    classes.fold(start.to_owned(), |text, part| text + &part)
}

/// One call has many receivers, and the last to come has a context for its class. Hundreds of functions are copied
/// from set to set, and some of the copies get more.
fn wide_program() -> String {
    let start = "
class Base:
    def __init__(self, action): self.action = action
    def get(self): return self.action
class Early(Base): pass
def first(): pass
def same(value): return value if value else first
def join(): many.append(Early(first))
def use():
    for one in many: one.get()()
    for action in actions: same(same(action))()
def elsewhere(): C0(f0).get()()
many, actions = [], []
for early in (Early(first), Early(first), Early(first), Early(first), Early(first)): early.get()
";
    let class = |index| format!("class C{index}(Base): pass\nmany.append(same(C{index}(f{index})))\n");
    let function = |index| format!("def f{index}(): pass\nactions.append(f{index})\n");
    let end = "many.append(C1(join))\n";
    [start.to_owned(), (0..300).map(function).collect(), (0..20).map(class).collect(), end.to_owned()].concat()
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

/// Gives a check one in so many of all programs, algorithms and profiles: the program alone, and then with padding.
fn check_all(one_in: usize, padding: usize, check: impl FnMut(&dyn Algorithm, &Options, [&Program; 2], &str)) {
    check_all_and(Vec::new(), one_in, padding, check);
}

fn check_all_and(
    more: Vec<String>,
    one_in: usize,
    padding: usize,
    mut check: impl FnMut(&dyn Algorithm, &Options, [&Program; 2], &str),
) {
    let mut interner = Interner::new();
    let library = Library::new(&mut interner);
    let module = |interner: &mut Interner, name: &str, text: &str| {
        lower(Source { path: format!("{name}.py"), module: name.into(), is_package: false, text: text.into() })
            .link(interner)
    };
    let padding = String::from_iter((0..padding).map(|index| format!("def unrelated{index}(): pass\n")));
    let (padding, mut turns) = (module(&mut interner, "padding", &padding), (0..one_in).cycle());
    for text in bundled_programs()
        .into_iter()
        .chain(corner_programs().map(|(_, text)| text))
        .chain([crowded_program(), deep_program()])
        .chain(more)
    {
        let module = module(&mut interner, "main", &text);
        let programs = [vec![&module], vec![&module, &padding]].map(|all| Program::new(&interner, &library, all));
        let runs = all().into_iter().flat_map(|one| [(one, Language::Published), (one, Language::Full)]);
        for (algorithm, language) in runs.filter(|_| turns.next() == Some(0)) {
            let options = Options::new(&algorithm.describe(), Some(language), []).unwrap();
            let about = format!("{} with {language:?} on\n{text}", algorithm.describe().id);
            check(algorithm, &options, programs.each_ref(), &about);
        }
    }
}

#[test]
fn every_bundled_program_has_the_same_graph_without_shortcuts() {
    let mut steps = [0, 0];
    check_all_and(vec![family_program(), wide_program()], 1, 0, |algorithm, options, [program, _], about| {
        let [with, without] = [true, false].map(|takes_shortcuts| {
            let mut options = options.clone();
            options.takes_shortcuts = takes_shortcuts;
            algorithm.analyse(program, &options)
        });
        assert_eq!((facts(&with), &with.losses), (facts(&without), &without.losses), "{about}");
        steps = [steps[0] + with.steps, steps[1] + without.steps];
    });
    assert_ne!(steps[0], steps[1], "the switch makes no difference to the work");
}

#[test]
fn working_backwards_changes_nothing_even_at_the_limits() {
    let (mut losses, mut reordered) = (0, 0);
    check_all(5, 0, |algorithm, options, [program, _], about| {
        let [forwards, backwards] = [false, true].map(|is_backwards| {
            let mut options = options.clone();
            (options.is_backwards, options.limits) = (is_backwards, Some(Limits::all_at(2)));
            algorithm.analyse(program, &options)
        });
        assert_eq!((facts(&forwards), &forwards.losses), (facts(&backwards), &backwards.losses), "{about}");
        losses += forwards.losses.values().filter(|loss| loss.size.is_some()).count();
        reordered += usize::from(forwards.calls != backwards.calls);
    });
    assert!(losses > 5 && reordered > 100, "{losses} losses, and {reordered} runs in another order");
}

#[test]
fn a_join_gives_every_call_that_a_run_without_limits_gives() {
    let mut coarser = 0;
    check_all(1, 0, |algorithm, options, [program, _], about| {
        if !algorithm.describe().is_thorough || options.language != Language::Full {
            return;
        }
        let mut joining = Limits::off();
        for join in [Limit::Constants, Limit::Allocations, Limit::Contexts, Limit::ContextDepth] {
            joining[join] = 1;
        }
        let [reference, joined] = [Limits::off(), joining].map(|limits| {
            let mut options = options.clone();
            options.limits = Some(limits);
            let findings = algorithm.analyse(program, &options);
            let own = findings.calls.iter().filter_map(|call| match call.callee {
                Callee::Project(callee) => Some((call.caller, callee)),
                Callee::Library(_) => None,
            });
            (BTreeSet::from_iter(own), findings.losses.contains_key(&Limit::Names))
        });
        assert!(joined.1 || joined.0.is_superset(&reference.0), "{about}");
        coarser += usize::from(joined.0 != reference.0);
    });
    assert!(coarser > 10, "the joins made only {coarser} graphs coarser");
}

#[test]
fn unrelated_functions_change_nothing() {
    check_all(29, 2100, |algorithm, options, programs, about| {
        let [alone, padded] = programs.map(|program| facts(&algorithm.analyse(program, options)));
        assert_eq!(alone, padded, "{about}");
    });
}

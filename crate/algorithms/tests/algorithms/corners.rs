//! The corners of the data model and of the standard library.

use crate::fixture::{corner_programs, full, value_followers_find};

const AB: &str = "def a(): pass\ndef b(): pass\n";

#[test]
fn fusion_finds_the_call_in_all_but_the_known_gaps() {
    let is_missed = |text: &str| {
        let run = full("fusion", &format!("{text}# file: pkg/__init__.py\n# file: pkg/sub.py\ndef get(f): f()\n"));
        let mut reached = vec!["main"];
        for next in 0.. {
            let Some(caller) = reached.get(next) else { break };
            let callees = run.graph.get(*caller).into_iter().flatten().map(String::as_str);
            reached.extend(Vec::from_iter(callees.filter(|callee| !reached.contains(callee))));
        }
        !reached.contains(&"hit")
    };
    let missed = corner_programs().filter(|(_, text)| is_missed(text)).map(|(name, _)| name);
    // The event loop and `atexit` call later, which is a hand-over. The others are not followed.
    let expected =
        "asyncio_done_callback asyncio_call_soon atexit_register locals_call class_assign exc_args builtins_inject";
    assert_eq!(Vec::from_iter(missed).join(" "), expected);
}

#[test]
fn a_dataclass_takes_only_its_positional_fields_by_position() {
    let text = "
from dataclasses import KW_ONLY, dataclass, field
@dataclass
class Skipping:
    made: object = field(init=False, default=a)
    given: object = None
@dataclass
class Marked:
    first: object
    _: KW_ONLY
    named: object = a
@dataclass
class Longer(Marked):
    second: object = None
class Base:
    def __init__(self): pass
@dataclass(init=False)
class Plain(Base):
    size: int = 0
def made(): Skipping(b).made()
def given(): Skipping(b).given()
def named(): Longer(None, b).named()
def plain(): Plain()
";
    value_followers_find(
        &[AB, text].concat(),
        &[("made", "a"), ("given", "b"), ("named", "a"), ("plain", "Base.__init__")],
    );
}

#[test]
fn a_subclass_of_a_named_tuple_keeps_its_fields() {
    let text = "
import collections
class Step(collections.namedtuple('Step', 'do undo')):
    def back(self): self.undo()
Step(a, b).back()
";
    assert_eq!(full("fusion", &[AB, text].concat()).callees("Step.back"), "b");
}

#[test]
fn a_subclass_of_property_runs_its_accessors() {
    let text = "
class checked(property): pass
class Box:
    @checked
    def size(self): return a
    @size.setter
    def size(self, value): pass
def read(): Box().size()
";
    assert_eq!(full("fusion", &[AB, text].concat()).callees("read"), "Box.size a");
}

#[test]
fn total_ordering_compares_by_the_method_that_is_written() {
    let text = "
import functools
@functools.total_ordering
class Rank:
    def __eq__(self, other): return True
    def __lt__(self, other): return True
def at_least(): Rank() >= Rank()
def at_most(): Rank() <= Rank()
";
    value_followers_find(text, &[("at_least", "Rank.__lt__"), ("at_most", "Rank.__eq__ Rank.__lt__")]);
}

#[test]
fn each_field_of_a_template_converts_its_own_item() {
    let class = |name| format!("class {name}:\n def __str__(self): pass\n def __repr__(self): pass\n");
    let text = [class("One"), class("Two"), "def show(): '%s, 100%% %r' % (One(), Two())".to_owned()].concat();
    assert_eq!(full("fusion", &text).callees("show"), "One.__str__ Two.__repr__");
}

#[test]
fn a_partial_keeps_the_positions_of_later_arguments() {
    let text = "import functools\ndef pick(first, second): first()\nfunctools.partial(pick, a)(b)";
    assert_eq!(full("fusion", &[AB, text].concat()).callees("pick"), "a");
}

#[test]
fn six_gives_a_class_its_metaclass() {
    let text = "
import six
class Meta(type):
    def __call__(cls): pass
@six.add_metaclass(Meta)
class Added: pass
class With(six.with_metaclass(Meta, object)): pass
def added(): Added()
def given(): With()
";
    value_followers_find(text, &[("added", "Meta.__call__"), ("given", "Meta.__call__")]);
}

#[test]
fn a_class_decorator_may_wrap_every_public_method() {
    let text = "
def logged(method):
    def wrapper(self): return method(self)
    return wrapper
def log_all(cls):
    for name, member in vars(cls).items():
        setattr(cls, name, logged(member))
    return cls
@log_all
class Job:
    def run(self): pass
def start(): Job().run()
";
    let run = full("fusion", text);
    assert!(run.calls("start", "logged.wrapper") && run.calls("logged.wrapper", "Job.run"));
}

//! What fusion learns from tests, and from the order of stores.

use crate::fixture::full;

const THINGS: &str = "
class Dog:
    kind = 'dog'
    def go(self): pass
    def bark(self): pass
class Puppy(Dog):
    def go(self): pass
class Clock:
    kind = 'clock'
    def go(self): pass
    def __call__(self): pass
class Absent:
    def go(self): pass
ABSENT = Absent()
";

/// What `x.go()` reaches on each side of a test.
fn sides(test: &str) -> [String; 2] {
    let text = format!(
        "{THINGS}def yes(x): x.go()\ndef no(x): x.go()\n\
         for x in [Dog(), Puppy(), Clock(), ABSENT]:\n if {test}: yes(x)\n else: no(x)"
    );
    ["yes", "no"].map(|side| full("fusion", &text).project_callees(side).replace(".go", ""))
}

#[test]
fn each_kind_of_test_narrows_both_sides() {
    assert_eq!(sides("x is ABSENT"), ["Absent", "Clock Dog Puppy"]);
    assert_eq!(sides("callable(x)"), ["Clock", "Absent Dog Puppy"]);
    assert_eq!(sides("hasattr(x, 'bark')"), ["Dog Puppy", "Absent Clock"]);
    assert_eq!(sides("type(x) is Dog"), ["Dog", "Absent Clock Puppy"]);
    assert_eq!(sides("x.__class__ not in (Dog, Clock)"), ["Absent Puppy", "Clock Dog"]);
    assert_eq!(sides("x.kind == 'dog'"), ["Absent Dog Puppy", "Absent Clock"]);
    assert_eq!(sides("isinstance(x, ABSENT.__class__)"), ["Absent", "Clock Dog Puppy"]);
}

#[test]
fn issubclass_and_match_narrow_too() {
    let text = "
def by_class(cls):
    if issubclass(cls, Dog): cls().go()
def by_pattern(x):
    match x:
        case None | Dog(): pass
        case _: x.go()
for cls in [Puppy, Clock]:
    by_class(cls), by_pattern(cls())
";
    let run = full("fusion", &[THINGS, text].concat());
    assert_eq!(["by_class", "by_pattern"].map(|caller| run.project_callees(caller)), ["Puppy.go", "Clock.go"]);
}

#[test]
fn none_is_ruled_out_and_a_short_circuit_gives_only_what_ends_it() {
    let text = "
maybe = Dog() if input() else None
if maybe is not None: sure = maybe
either = maybe or Clock()
both = maybe and 1.5
";
    let run = full("fusion", &[THINGS, text].concat());
    let types = ["sure", "either", "both"].map(|name| Vec::from_iter(run.types[name].iter().cloned()).join(" "));
    assert_eq!(types, ["Dog", "Clock Dog", "None float"]);
}

#[test]
fn an_object_may_be_given_the_attribute_that_hasattr_asks_for() {
    let text =
        "marked = Clock()\nmarked.mark = 1\ndef probe():\n for x in [marked, Dog()]:\n  if hasattr(x, 'mark'): x.go()";
    assert_eq!(full("fusion", &[THINGS, text].concat()).project_callees("probe"), "Clock.go");
}

#[test]
fn code_after_a_read_has_only_the_objects_with_that_attribute() {
    let text = "def probe():\n for x in [Dog(), Clock()]:\n  x.bark()\n  x.go()";
    assert_eq!(full("fusion", &[THINGS, text].concat()).project_callees("probe"), "Dog.bark Dog.go");
}

#[test]
fn objects_from_one_place_in_a_loop_are_no_sentinel() {
    let text = "for _ in 'ab': last = Dog(); seen = [last]\ndef probe():\n for x in seen:\n  if x is not last: x.go()";
    assert_eq!(full("fusion", &[THINGS, text].concat()).project_callees("probe"), "Dog.go");
}

#[test]
fn a_branch_that_a_context_does_not_take_gives_no_value_but_keeps_its_calls() {
    let text = "
def make(): return Clock()
def choose(given):
    if given is None: return make()
    return Dog()
def probe(): choose(1).go()
";
    let run = full("fusion", &[THINGS, text].concat());
    assert_eq!([run.project_callees("probe"), run.project_callees("choose")], ["Dog.go choose", "make"]);
}

#[test]
fn a_test_of_nothing_takes_both_branches() {
    let text = "
def choose(given):
    if given is None: return Clock()
    return Dog()
def probe(): choose(Dog().never_assigned).go()
";
    assert_eq!(full("fusion", &[THINGS, text].concat()).project_callees("probe"), "Clock.go Dog.go choose");
}

#[test]
fn a_field_that_is_found_empty_may_then_be_filled() {
    let text = "
class Lazy:
    def __init__(self): self.pet = None
    def load(self): self.pet = Dog()
    def walk(self):
        if self.pet is None:
            self.load()
            self.pet.go()
Lazy().walk()
";
    assert_eq!(full("fusion", &[THINGS, text].concat()).project_callees("Lazy.walk"), "Dog.go Lazy.load");
}

#[test]
fn only_a_sure_overwrite_hides_the_old_value() {
    let after = |change: &str| {
        let text = format!(
            "def old(): pass\ndef new(): pass\nclass Box:\n def __init__(self): self.f = old\n\
             def put(box): box.f = new\ndef through(box): put(box)\ndef maybe(box):\n if input(): box.f = new\n\
             def undo(box): setattr(box, 'f', old)\n\
             def probe():\n box, other = Box(), Box()\n {change}\n box.f()"
        );
        let run = full("fusion", &text);
        ["old", "new"].map(|callee| run.calls("probe", callee))
    };
    assert_eq!(after("put(box)"), [false, true]);
    assert_eq!(after("through(box); print(box)"), [false, true]);
    assert!(after("put(other)")[0]);
    for change in ["maybe(box)", "if input(): put(box)", "put(box if input() else other)", "put(box); undo(box)"] {
        assert_eq!(after(change), [true, true], "{change}");
    }
}

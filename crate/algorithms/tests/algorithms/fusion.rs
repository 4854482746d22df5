//! Fusion's own ideas. The bundled suite tests the language; these are what a run of a program cannot show.

use callscope_algorithms::Language;
use callscope_semantics::{Basis, Limit};

use crate::fixture::{Run, full, run};

const PETS: &str = "
import typing
class Pet:
    def speak(self): raise NotImplementedError
class Dog(Pet):
    def speak(self): pass
    def fetch(self): pass
class Cat(Pet):
    def speak(self): pass
class Robot:
    def speak(self): pass
";

fn with_pets(text: &str) -> Run {
    full("fusion", &[PETS, text].concat())
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn each_switch_turns_its_idea_off() {
    for (switch, program, on, off) in [
        ("flow", "def probe():\n pet = Cat()\n pet = Dog()\n pet.speak()", "Dog.speak", "Cat.speak Dog.speak"),
        (
            "context",
            "def same(x): return x\nsame(Cat())\ndef probe(): same(Dog()).speak()",
            "Dog.speak same",
            "Cat.speak Dog.speak same",
        ),
        ("annotations", "def probe(pet: Cat): pet.speak()", "Cat.speak", ""),
        ("guesses", "def probe(pet): pet.fetch()", "Dog.fetch", ""),
    ] {
        let callees =
            |value| run("fusion", Language::Full, &[(switch, value)], &[PETS, program].concat()).callees("probe");
        assert_eq!([callees("on"), callees("off")], [on, off], "{switch}");
    }
}

#[test]
fn each_call_says_what_it_rests_on() {
    let text = "
def flows(): Cat().speak()
def declared(pet: Cat): relay(pet)
def relay(pet): pet.speak()
def guessed(pet): pet.fetch()
";
    let bases: Vec<_> = with_pets(text).findings.calls.iter().map(|call| call.basis).collect();
    assert_eq!(bases.iter().filter(|&&basis| basis == Basis::Flow).count(), 2);
    assert_eq!(bases[2..], [Basis::Annotation, Basis::Name]);
}

#[test]
fn annotations_seed_in_every_spelling() {
    for (parameter, body, expected) in [
        ("pet: Pet", "pet.speak()", "Cat.speak Dog.speak"),
        ("pet: 'Dog | None'", "pet.speak()", "Dog.speak"),
        ("pet: typing.Union[Cat, 'Robot']", "pet.speak()", "Cat.speak Robot.speak"),
        ("pet: Alias", "pet.speak()", "Cat.speak"),
        ("pet: Bound", "pet.speak()", "Dog.speak"),
        ("pets: list[Dog]", "pets[0].speak()", "Dog.speak"),
        ("pets: typing.Iterable[Cat]", "[pet.speak() for pet in pets]", "Cat.speak"),
        ("pets: dict[Robot, Cat]", "[pet.speak() for pet in pets.values()]", "Cat.speak"),
        ("pair: tuple[Robot, Cat]", "pair[0].speak()", "Robot.speak"),
        ("*pets: Dog", "[pet.speak() for pet in pets]", "Dog.speak"),
        ("kind: type[Dog]", "kind().speak()", "Dog.speak"),
        ("pet: Fetcher", "pet.speak()", "Dog.speak"),
        ("owner: Owner", "owner.pet.speak()", "Cat.speak"),
        ("thing", "typing.cast(Robot, thing).speak()", "Robot.speak"),
        ("thing", "isinstance(thing, Cat) and thing.speak()", "Cat.speak"),
    ] {
        let types = "
Alias = typing.Optional[Cat]
Bound = typing.TypeVar('Bound', bound=Dog)
class Fetcher(typing.Protocol):
    def fetch(self): ...
class Owner:
    pet: Cat
";
        let run = with_pets(&format!("{types}def probe({parameter}): {body}"));
        let speakers: Vec<_> =
            run.callees("probe").split(' ').filter(|name| name.ends_with(".speak")).map(String::from).collect();
        assert_eq!(speakers.join(" "), expected, "{parameter}");
    }
}

#[test]
fn a_flow_beats_an_annotation() {
    assert_eq!(with_pets("def probe(pet: Pet): pet.speak()\nprobe(Dog())").callees("probe"), "Dog.speak");
    assert_eq!(
        with_pets("def probe(pet: Pet): pet.speak()\nprobe(Dog()), probe(Robot())").callees("probe"),
        "Dog.speak Robot.speak"
    );
}

#[test]
fn a_library_object_is_never_guessed() {
    assert_eq!(with_pets("import web\ndef probe(): web.connect().fetch()").callees("probe"), "web.connect");
}

#[test]
fn an_uncalled_method_runs_on_its_class_and_the_subclasses_that_inherit_it() {
    let text = "
class Job:
    def run(self): self.step()
    def step(self): pass
class Build(Job):
    def step(self): pass
class Own(Job):
    def run(self): pass
    def step(self): pass
";
    assert_eq!(full("fusion", text).callees("Job.run"), "Build.step Job.step");
}

#[test]
fn an_overload_is_no_target() {
    let text =
        "@typing.overload\ndef make(x: int) -> Cat: ...\ndef make(x): return Dog()\ndef probe(): make(1).speak()";
    let run = with_pets(text);
    assert_eq!(run.callees("probe"), "Dog.speak make");
    assert_eq!(run.findings.calls.iter().filter(|call| call.basis != Basis::Flow).count(), 0);
}

#[test]
fn fixtures_and_parameters_flow_into_tests() {
    let text = "
# file: tests/conftest.py
import pytest, main
@pytest.fixture
def pet(): return main.Cat()
@pytest.fixture(scope='module')
def robot():
    yield main.Robot()
# file: tests/test_pets.py
import pytest, main
def test_nearest(pet): pet.speak()
def test_yielded(robot): robot.speak()
@pytest.fixture
def pet(pet): return main.Dog()
@pytest.mark.parametrize('good, bad', [(main.Cat(), main.Robot()), pytest.param(main.Dog(), None)])
def test_rows(good, bad): good.speak()
";
    let run = with_pets(text);
    let callees = ["nearest", "yielded", "rows"].map(|test| run.callees(&format!("tests.test_pets.test_{test}")));
    assert_eq!(callees, ["Dog.speak", "Robot.speak", "Cat.speak Dog.speak"]);
}

#[test]
fn names_may_be_joined_or_known_by_their_start() {
    let text = "
class Visitor:
    def visit(self, kind): getattr(self, 'visit_' + kind)()
    def exact(self): getattr(self, 'visit_%s' % 'If')()
    def visit_If(self): pass
    def visit_Name(self): pass
    def leave_If(self): pass
    def install(self, event): setattr(self, f'on_{event}', self.leave_If)
    def fire(self): self.on_click()
";
    let run = full("fusion", text);
    let callees = ["visit", "exact", "fire"].map(|method| run.project_callees(&format!("Visitor.{method}")));
    assert_eq!(callees, ["Visitor.visit_If Visitor.visit_Name", "Visitor.visit_If", "Visitor.leave_If"]);
}

#[test]
fn threads_and_executors_run_their_targets() {
    let text = "
import threading
from concurrent.futures import ThreadPoolExecutor
def work(pet): return pet
def threaded(): threading.Thread(target=work, args=(Cat(),)).start()
def pooled():
    with ThreadPoolExecutor() as pool: pool.submit(work, Dog()).result().speak()
";
    let run = with_pets(text);
    assert!(run.calls("threaded", "work") && run.calls("pooled", "work") && run.calls("pooled", "Dog.speak"));
    assert!(!run.calls("pooled", "Cat.speak"));
}

#[test]
fn one_decorator_does_not_connect_all_that_it_wraps() {
    let wrapped = numbered(100, |index| format!("def a{index}(): pass\n@logged\ndef f{index}(): return a{index}"));
    let text =
        format!("def logged(f):\n def wrapper(*args): return f(*args)\n return wrapper\n{wrapped}def probe(): f99()()");
    assert_eq!(full("fusion", &text).callees("probe"), "a99 logged.wrapper");
}

#[test]
fn summaries_lose_no_call() {
    let made = numbered(60, |index| {
        format!("def f{index}(): pass\nbox = Box()\nbox.steps = [lambda g=f{index}: g()]\nboxes.append(box)")
    });
    let text = format!("class Box: pass\nboxes = []\n{made}def probe():\n for box in boxes: box.steps[0]()");
    let run = full("fusion", &text);
    assert_eq!(run.graph["probe"].len(), 60);
    assert_eq!(run.callees("<lambda60>"), "f59");
}

#[test]
fn a_large_mixture_is_lost_where_it_is_used() {
    let probe = |count| {
        let class = |index| format!("class C{index}:\n def run(self): pass\nthings.append(C{index}())");
        full(
            "fusion",
            &format!(
                "things = [lambda: 0]\n{}def probe():\n for thing in things: thing.run()\n",
                numbered(count, class)
            ),
        )
    };
    let (small, large) = (probe(12), probe(30));
    assert_eq!((small.graph["probe"].len(), small.findings.notes.len()), (12, 0));
    assert!(!large.calls("probe", "C29.run") && large.findings.notes[0].code == "mixture");
    assert_eq!(large.findings.losses[&Limit::Mixture].sites.len(), 1);
}

#[test]
fn a_returned_parameter_goes_back_to_its_own_call_when_contexts_have_run_out() {
    // Too large for a context at each call.
    let padding = numbered(70, |_| " print(f)".into());
    let users = numbered(12, |index| format!("def f{index}(): pass\ndef user{index}(): outer(f{index})()"));
    let text = format!(
        "def other(): pass\ndef inner(f):\n{padding} if not isinstance(f, type):\n  return f\n return other\n\
         def outer(f):\n{padding} return inner(f)\n{users}def probe(): outer(Dog)()"
    );
    let run = with_pets(&text);
    assert_eq!(run.callees("user11"), "f11 other outer");
    assert_eq!(run.types["outer.return"], ["callable"]);
}

#[test]
fn each_use_of_a_decorator_keeps_its_own_wrapper() {
    let users = numbered(100, |index| {
        format!("@logged\ndef f{index}(): return g{index}\ndef g{index}(): pass\ndef user{index}(): f{index}()()")
    });
    let logged = "def logged(f):\n def wrapper(*args): return f(*args)\n return wrapper";
    assert_eq!(full("fusion", &format!("{logged}\n{users}")).callees("user99"), "g99 logged.wrapper");
}

#[test]
fn reflection_weakens_a_strong_update_only_on_the_object_that_it_is_used_on() {
    let callees = |meddling: &str| {
        let text = format!(
            "def first(): pass\ndef second(): pass\ndef third(): pass\nclass Box:\n def __init__(self, run): self.run = run\n\
             box, other = Box(first), Box(first)\ndef meddle(): {meddling}\nbox.run = second\nmeddle()\nbox.run()"
        );
        full("fusion", &text).project_callees("main")
    };
    for harmless in ["vars(box)", "vars(other)['run'] = third", "setattr(other, 'run', third)", "other.__init__(third)"]
    {
        assert_eq!(callees(harmless), "Box.__init__ meddle second", "{harmless}");
    }
    for harmful in [
        "vars(box)['run'] = third",
        "box.__dict__.update(run=third)",
        "setattr(box, 'run', third)",
        "object.__setattr__(box, 'run', third)",
        "box.__init__(third)",
        "Box.__init__(box, third)",
    ] {
        assert!(callees(harmful).ends_with("second third"), "{harmful}");
    }
}

#[test]
fn a_group_of_generators_raises_what_its_members_raise() {
    let made = numbered(12, |index| {
        format!(
            "class E{index}(Exception):\n def show(self): pass\ndef g{index}():\n raise E{index}()\n yield\nall.append(g{index}())"
        )
    });
    let probe = "def probe():\n try:\n  for g in all:\n   for _ in g: pass\n except Exception as error: error.show()";
    assert_eq!(full("fusion", &format!("all = []\n{made}{probe}")).graph["probe"].len(), 12);
}

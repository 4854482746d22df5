//! What `cha` makes of each kind of receiver. Its updates are tested in `callscope-core`, which has the edits.

use callscope_algorithms::Language;
use callscope_semantics::{Basis, Reason};
use fastrand::Rng;

use crate::fixture::{Run, full, published, run};

/// The old code of Figure 1, and the four edges that section III lists for its line 29.
#[test]
fn the_papers_user_service() {
    let text = "
class UserService:
    def add(self, user): pass
class VipService(UserService):
    def add(self, user): super().add(user)
class BlackListService(UserService):
    def add(self, user): pass
class FooService(UserService):
    def add(self, user): pass
class Foo:
    def add(self, user): pass
class Server:
    service: UserService
    def init(self, service): self.service = service
    def user_register(self, user): self.service.add(user)
";
    let run = published("cha", text);
    assert_eq!(
        run.callees("Server.user_register"),
        "BlackListService.add FooService.add UserService.add VipService.add"
    );
    assert_eq!(run.project_callees("VipService.add"), "UserService.add");
}

const ANIMALS: &str = "
from typing import Optional, Protocol
class Animal:
    def __init__(self): pass
    def speak(self): pass
class Dog(Animal):
    def own(self): self.speak()
    @classmethod
    def make(cls): cls()
class Puppy(Dog):
    def __init__(self): pass
    def speak(self): pass
class Cat(Animal):
    def speak(self): pass
class Radio:
    def speak(self): pass
class Loud(Protocol): pass
def adopt() -> Dog: pass
";

#[test]
fn a_known_class_reaches_its_method_and_every_override() {
    let dogs = "Animal.speak Puppy.speak";
    for probe in [
        "def probe(pet: Dog): pet.speak()",
        "def probe(pet: 'Optional[Dog]'): pet.speak()",
        "Pet = Dog\ndef probe(pet: Pet | None): pet.speak()",
        "def probe(given):\n pet: Dog = given\n pet.speak()",
        "def probe(pet): Dog.speak(pet)",
    ] {
        assert_eq!(published("cha", &[ANIMALS, probe].concat()).callees("probe"), dogs, "{probe}");
    }
    let run = published("cha", &[ANIMALS, "def probe(): adopt().speak()\ndef named(): Dog()"].concat());
    assert_eq!(run.callees("probe"), format!("{dogs} adopt"));
    assert_eq!(run.callees("Dog.own"), dogs);
    assert_eq!([run.callees("named"), run.callees("Dog.make")], ["Animal.__init__", "Animal.__init__ Puppy.__init__"]);
}

#[test]
fn any_other_receiver_reaches_every_method_of_that_name() {
    for probe in [
        "def probe(pet): pet.speak()",
        "def probe(pet: Loud): pet.speak()",
        "def probe(pet: object): pet.speak()",
        "def probe(pets: list[Dog]): pets[0].speak()",
        "dog = Dog()\ndef probe(): dog.speak()",
    ] {
        let run = published("cha", &[ANIMALS, probe].concat());
        assert_eq!(run.callees("probe"), "Animal.speak Cat.speak Puppy.speak Radio.speak", "{probe}");
    }
}

#[test]
fn a_subclass_may_bring_a_method_from_another_base() {
    let text = "
class Mixin:
    def run(self): self.step()
class Engine:
    def step(self): pass
class Other:
    def step(self): pass
class Car(Mixin, Engine): pass
";
    assert_eq!(published("cha", text).callees("Mixin.run"), "Engine.step");
}

#[test]
fn a_star_import_may_replace_a_definition() {
    let text = "def f(): pass\nfrom fast import *\ndef probe(): f()\n# file: fast.py\ndef f(): pass";
    assert_eq!(published("cha", text).callees("probe"), "f fast.f");
}

#[test]
fn each_edge_says_what_it_rests_on() {
    let text = "class C:\n def m(self, typed: 'C', other): self.m(), typed.m(), other.m()";
    let bases: Vec<_> = published("cha", text).findings.all_calls().map(|call| call.basis).collect();
    assert_eq!(bases, [Basis::Flow, Basis::Annotation, Basis::Name]);
}

#[test]
fn a_call_of_a_value_is_unresolved() {
    let text = "class C: pass\ndef f(given): given(), C().nothing(), C()(), (1)()";
    let reasons: Vec<_> = published("cha", text).findings.unresolved.iter().map(|call| call.reason).collect();
    assert_eq!(reasons, [Reason::UnknownValue, Reason::NoValue, Reason::LanguageProfile, Reason::NotCallable]);
}

#[test]
fn it_knows_the_types_that_are_declared() {
    let run = full("cha", "class C:\n def m(self, count: int, other):\n  made = C()");
    let known: Vec<_> =
        run.types.iter().filter(|(name, types)| name.starts_with("C.m.") && !types.is_empty()).collect();
    assert_eq!(format!("{known:?}"), r#"[("C.m.count", ["int"]), ("C.m.self", ["C"])]"#);
}

#[test]
fn the_full_profile_has_the_hooks_that_need_no_value() {
    for (program, expected) in [
        ("class C:\n def __index__(self): pass\ndef probe(x): int(x)", "C.__index__"),
        ("class C:\n def __lt__(self, other): pass\ndef probe(x): sorted(x)", "C.__lt__"),
        ("class C(dict):\n def __missing__(self, key): pass\ndef probe(x: C): x[1]", "C.__missing__"),
        ("class C:\n def __class_getitem__(cls, key): pass\ndef probe(): C[int]", "C.__class_getitem__"),
        (
            "class M(type):\n def __instancecheck__(cls, x): pass\nclass C(metaclass=M): pass\ndef probe(x): isinstance(x, C)",
            "M.__instancecheck__",
        ),
        ("class C:\n def r(self): pass\n def w(self, v): pass\n p = property(r, fset=w)\ndef probe(x): x.p = 1", "C.w"),
        ("import old\ndef probe(): old.gone\n# file: old.py\ndef __getattr__(name): pass", "old.__getattr__"),
    ] {
        assert_eq!(full("cha", program).project_callees("probe"), expected, "{program}");
        assert_eq!(published("cha", program).project_callees("probe"), "", "{program}");
    }
    assert_eq!(full("cha", "def f(): pass\ndef probe(rows): rows.filter(f)").callees("probe"), "");
}

fn numbered(count: usize, part: &str) -> String {
    (0..count).map(|at| part.replace("$n", &(at + 1).to_string()).replace('$', &at.to_string()) + "\n").collect()
}

/// Twice the size may take four times the steps, and not eight.
#[track_caller]
fn assert_quadratic(program: impl Fn(usize) -> String) -> Run {
    let [small, large] = [40, 80].map(|size| run("cha", Language::Full, &[("max-steps", "2000000")], &program(size)));
    let steps = [small.findings.steps, large.findings.steps];
    assert!(large.findings.finished && steps[1] < 5 * steps[0], "{steps:?} steps for\n{}", program(2));
    large
}

#[test]
fn namesakes_that_inherit_from_each_other_take_quadratic_steps() {
    for part in [
        "class C(C):\n def m(self): super().m()",
        "class C(C):\n def m(self): super(C, self).m()",
        "class C(C):\n def m$(self): super().m$(), self.m$n()",
        "class C(C):\n def __init__(self):\n  super().__init__()\n  self.field = C()",
        "class Mixin$: pass\nclass C(C, Mixin$):\n def m(self): super().m(), self.m()",
        "class A(B):\n def m(self): super().m()\nclass B(A):\n def m(self): super().m()",
        "class C(C): pass\nclass D$(C):\n def m(self): super().m()",
        "class C$n(C$, Exception):\n def m(self): super().m()",
    ] {
        assert_quadratic(|size| numbered(size, part));
    }
}

#[test]
fn class_attributes_that_are_made_from_each_other_take_quadratic_steps() {
    let base = "
class Tags:
    def plus(self) -> 'MoreTags': pass
class MoreTags:
    def plus(self) -> 'MostTags': pass
class MostTags:
    def __get__(self, owner, kind): pass
class Base:
    tags = Tags()
    def probe(self): self.tags
";
    let part = "class C$(Base):\n tags = Base.tags.plus()";
    let run = assert_quadratic(|size| [base, &numbered(size, part)].concat());
    assert_eq!(run.callees("Base.probe"), "MostTags.__get__");
}

#[test]
fn a_lookup_does_not_take_every_path_through_modules_that_import_from_each_other() {
    let (stars, parts) = (numbered(20, "from .m$ import *"), numbered(20, "# file: pkg/m$.py\nfrom pkg import Base"));
    let package = format!("# file: pkg/__init__.py\nclass Base:\n def m(self): pass\n{stars}{parts}");
    let text = format!("from pkg import Base\nclass C(Base): pass\ndef probe(): C().m()\n{package}");
    let run = run("cha", Language::Full, &[("max-steps", "50000")], &text);
    assert!(run.findings.finished);
    assert_eq!(run.callees("probe"), "pkg.Base.m");
}

#[test]
fn building_and_searching_the_hierarchy_count_as_steps() {
    let steps = |text: &str| published("cha", text).findings.steps;
    // Each order is one longer than the last, although the text grows evenly.
    let chain = numbered(100, "class C$n(C$, Exception): pass");
    assert!(steps(&chain) > 100 * 100 / 2);
    assert!(!run("cha", Language::Published, &[("max-steps", "4000")], &chain).findings.finished);
    // Each search looks at every class below, and finds nothing.
    let fan =
        format!("class Base: pass\n{}def probe(x: Base):\n pass\n", numbered(100, "class C$(Base, Exception): pass"));
    assert!(steps(&[&*fan, &numbered(100, " x.m$()")].concat()) > steps(&fan) + 100 * 100);
}

#[test]
fn a_run_may_be_cut_short_while_it_orders_or_searches_a_cycle() {
    let text = numbered(3, "class A(B):\n x = A.x.m()\n def m(self) -> 'B': super().m(), self.x\nclass B(A): pass");
    let steps = full("cha", &text).findings.steps;
    for budget in std::iter::successors(Some(1), |budget| Some(budget + 1 + budget / 3)).take_while(|&at| at < steps) {
        assert!(!run("cha", Language::Full, &[("max-steps", &budget.to_string())], &text).findings.finished);
    }
}

#[test]
fn what_one_receivers_edge_rests_on_does_not_pass_to_the_next() {
    let declared = "class A(Base):\n class Part:\n  make: 'type[Made]'\n";
    let defined = "class B(Base):\n class Part:\n  def make(): pass\n";
    let base = "class Made:\n def __init__(self): pass\nclass Base:\n def probe(self): self.Part.make()\n";
    for parts in [[base, declared, defined], [base, defined, declared]] {
        let mut bases = Vec::from_iter(published("cha", &parts.concat()).findings.all_calls().map(|call| call.basis));
        bases.sort();
        assert_eq!(bases, [Basis::Flow, Basis::Annotation]);
    }
}

/// Four modules of classes, each class as its header and its members. `@1` stands for the name of a module.
fn random_modules(random: &mut Rng) -> Vec<Vec<(String, Vec<String>)>> {
    const BASES: &[&str] = &["", "$", "$", "$", "$, $", "$, Exception"];
    const MEMBERS: &[&[&str]] = &[
        &["def f(self) -> '$': self.x.f(), self.Part.g()", "def f(self): super().f(), self.x", "f: 'type[$]'"],
        &["def g(self, other): self.f().g(), other.x, self.Part()", "g: 'type[$]'"],
        &["x = $()", "x = $.x.f()", "x: '$'"],
        &["class Part($): pass"],
        &["def __get__(self): pass", "def __init__(self): self.f()"],
    ];
    let fill = |random: &mut Rng, templates: &[&str]| {
        let mut text = templates[random.usize(..templates.len())].to_owned();
        while text.contains('$') {
            text = text.replacen('$', &format!("@{}.C{}", random.usize(..4), random.usize(..3)), 1);
        }
        text
    };
    let mut class = |number| {
        let mut members = Vec::from_iter(MEMBERS.iter().map(|options| fill(random, options)));
        members.retain(|_| random.bool());
        (format!("class C{number}({}):\n pass", fill(random, BASES)), members)
    };
    (0..4).map(|_| (0..3).map(&mut class).collect()).collect()
}

#[test]
fn names_of_modules_and_the_order_of_definitions_change_nothing() {
    let mut random = Rng::with_seed(13);
    for _ in 0..30 {
        let mut modules = random_modules(&mut random);
        let [(text, forwards), (_, backwards)] = [["ma", "mb", "mc", "md"], ["mz", "my", "mx", "mw"]].map(|names| {
            let mut text = String::new();
            for (number, classes) in modules.iter_mut().enumerate() {
                text += &format!("# file: @{number}.py\nimport @0, @1, @2, @3\n");
                random.shuffle(classes);
                for (header, members) in classes {
                    random.shuffle(members);
                    text += &format!("{header}\n {}\n", members.join("\n "));
                }
            }
            let numbers = || names.iter().enumerate().map(|(number, name)| (format!("@{number}"), name));
            let run = full("cha", &numbers().fold(text.clone(), |text, (number, name)| text.replace(&number, name)));
            let edges =
                run.graph.iter().flat_map(|(caller, callees)| callees.iter().map(move |to| format!("{caller} {to}")));
            let mut edges = Vec::from_iter(
                edges.map(|edge| numbers().fold(edge, |edge, (number, name)| edge.replace(name, &number))),
            );
            let mut bases = Vec::from_iter(run.findings.all_calls().map(|call| call.basis));
            edges.sort();
            bases.sort();
            (text, (edges, bases, run.findings.unresolved.len()))
        });
        assert!(forwards == backwards, "{text}");
    }
}

//! What `cha` makes of each kind of receiver. Its updates are tested in `callscope-core`, which has the edits.

use callscope_semantics::{Basis, Reason};

use crate::fixture::{full, published};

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

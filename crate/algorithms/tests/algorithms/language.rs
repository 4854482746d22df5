//! What every algorithm gets right with the whole language.

use callscope_semantics::{CallKind, Reason};

use crate::fixture::{all_find, full, ids, published, value_followers, value_followers_find};

const ABC: &str = "def a(): pass\ndef b(): pass\ndef c(): pass\n";

#[test]
fn arguments_bind_by_position_keyword_and_default() {
    let text = "
def only(first, /, second, *, third=c, **rest): first()
def named(first, /, second, *, third=c): second()
def default(first, *, third=c): third()
def extra(first, *rest): rest[0]()
only(a, b)
named(a, second=b)
default(a)
extra(a, b)
";
    value_followers_find(&[ABC, text].concat(), &[("only", "a"), ("named", "b"), ("default", "c"), ("extra", "b")]);
}

#[test]
fn stars_keep_positions_and_keywords_through_wrappers() {
    let text = "
def target(first, second, third): second()
def keyed(first, second, third): third()
def inner(callee, *args, **kwargs): callee(*args, **kwargs)
def outer(*args, **kwargs): inner(*args, **kwargs)
def other(**kwargs): keyed(a, b, **kwargs)
outer(target, a, b, third=c)
other(third=c)
";
    for id in ["pycg", "jarvis"] {
        let run = full(id, &[ABC, text].concat());
        assert_eq!([run.callees("target"), run.callees("keyed")], ["b", "c"], "{id}");
    }
}

#[test]
fn cooperative_super_follows_c3() {
    let text = "
class Root:
    def go(self): pass
class Left(Root):
    def go(self): super().go()
class Right(Root):
    def go(self): super(Right, self).go()
class Both(Left, Right):
    def go(self): super().go()
Both().go()
";
    all_find(text, &[("Both.go", "Left.go"), ("Right.go", "Root.go")]);
    ids().into_iter().for_each(|id| assert!(full(id, text).calls("Left.go", "Right.go"), "{id}"));
}

#[test]
fn bases_are_values() {
    let text = "
class Plain:
    def draw(self): pass
def extend(base):
    class Framed(base): pass
    return Framed
def probe(): extend(Plain)().draw()
";
    value_followers_find(text, &[("probe", "Plain.draw extend")]);
}

#[test]
fn static_and_class_methods_bind_as_python_does() {
    let text = "
class C:
    @staticmethod
    def static(f): f()
    @classmethod
    def make(cls, f): f(), cls()
    def __init__(self): pass
C().static(a)
C.make(b)
";
    value_followers_find(&[ABC, text].concat(), &[("C.static", "a"), ("C.make", "C.__init__ b"), ("C", "")]);
    assert_eq!(full("jarvis", &[ABC, text].concat()).callees("C"), "");
}

#[test]
fn a_decorator_without_source_leaves_its_function_callable() {
    let text = "
import functools, web
def logged(function):
    return web.adapt(function)
@web.route('/')
def index(): pass
@logged
def about(): pass
def probe(): index(), about()
";
    all_find(text, &[("probe", "about index"), ("main", "logged web.route")]);
}

#[test]
fn operators_fall_back_as_python_does() {
    let text = "
class Money:
    def __add__(self, other): return self
    def __radd__(self, other): pass
    def __eq__(self, other): pass
    def __len__(self): pass
    def __repr__(self): pass
    def __getitem__(self, index): pass
def in_place():
    total = Money()
    total += 1
def reflected(): 1 + Money()
def unequal(): Money() != 1
def truth(): not Money()
def text(): f'{Money()}'
def loop(): [*Money()]
";
    let expected = [
        ("in_place", "Money.__add__"),
        ("reflected", "Money.__radd__"),
        ("unequal", "Money.__eq__"),
        ("truth", "Money.__len__"),
        ("text", "Money.__repr__"),
        ("loop", "Money.__getitem__"),
    ];
    all_find(text, &expected);
}

#[test]
fn getattr_answers_only_for_what_is_absent() {
    let text = "
class Proxy:
    def __init__(self): self.own = a
    def __getattr__(self, name): return b
proxy = Proxy()
proxy.given = c
def own(): proxy.own()
def given(): proxy.given()
def absent(): proxy.other()
";
    value_followers_find(&[ABC, text].concat(), &[("own", "a"), ("given", "c"), ("absent", "Proxy.__getattr__ b")]);
}

#[test]
fn a_model_is_instantiated_for_each_call_site() {
    let text = "def one(): sorted([1], key=lambda x: a)\ndef other(): sorted([2], key=lambda x: b)";
    all_find(&[ABC, text].concat(), &[("one", "one.<lambda1>"), ("other", "other.<lambda1>")]);
}

#[test]
fn a_function_that_another_entry_calls_is_not_seeded() {
    let text = "def a_helper(step=a): step()\ndef z_entry(): a_helper(b)\ndef unused(step=c): step()";
    for id in ["nocfg", "jarvis", "andersen"] {
        let run = full(id, &[ABC, text].concat());
        assert_eq!([run.callees("a_helper"), run.callees("unused")], ["b", "c"], "{id}");
    }
}

#[test]
fn edges_keep_their_kinds() {
    let text = "
def wrap(f): return f
class C:
    def __init__(self): pass
    def __enter__(self): pass
    def __iter__(self): yield 1
    def __neg__(self): pass
    @property
    def size(self): pass
@wrap
def probe():
    c = C()
    with c: [*c], -c, c.size, min([1], key=wrap)
";
    let mut kinds: Vec<_> = full("andersen", text).findings.calls.iter().map(|call| call.kind).collect();
    kinds.sort();
    use CallKind::*;
    assert_eq!(kinds, [Call, Constructor, Decorator, Operator, Property, Iteration, With, Callback]);
}

#[test]
fn unresolved_calls_say_why() {
    let text = "class C: pass\ndef f(given): given(), C().nothing(), C()(), (1)()";
    let reasons: Vec<_> = published("jarvis", text).findings.unresolved.iter().map(|call| call.reason).collect();
    assert_eq!(reasons, [Reason::UnknownValue, Reason::NoValue, Reason::LanguageProfile, Reason::NotCallable]);
}

#[test]
fn a_site_that_calls_several_classes_initialises_each_though_some_class_has_new() {
    let text = "
class Interned:
    def __new__(cls): return super().__new__(cls)
class Oven:
    def __init__(self): pass
class Kettle:
    def __init__(self): pass
def probe():
    for kind in (Oven, Kettle): kind()
";
    for id in value_followers() {
        assert_eq!(Vec::from_iter(&full(id, text).graph["probe"]), ["Kettle.__init__", "Oven.__init__"], "{id}");
    }
}

#[test]
fn super_ends_its_search_in_a_class_that_seems_to_be_its_own_metaclass() {
    let text = "
class Other:
    def run(self): super().run()
def make(meta):
    class Made(type, metaclass=meta): pass
    return Made
meta = type
for _ in 'ab': meta = make(meta)
def probe(): Other.run(meta)
";
    for id in value_followers() {
        let run = full(id, text);
        assert!(run.findings.finished && run.graph["probe"].contains("Other.run"), "{id}");
    }
}

#[test]
fn no_name_is_invented_on_a_built_in_or_a_form_of_typing() {
    let text = "
import os, typing
def probe():
    for thing in (NotImplemented, Ellipsis, memoryview, typing.Union[int, str], os.environ):
        thing.call.as_const()
    typing.Union().view_class()
    IOError.__init__(thing)
";
    for id in value_followers() {
        let callees = &full(id, text).graph["probe"];
        assert_eq!(
            Vec::from_iter(callees),
            ["<builtin>.IOError.__init__", "os.environ.call.as_const", "typing.Union"],
            "{id}"
        );
    }
}

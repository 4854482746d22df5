//! Under `published` each algorithm has its paper's share of the language; under `full` all have everything.

use crate::fixture::{full, ids, published, value_followers};

/// A program in which `probe` calls the named function, and the algorithms whose papers see that.
const FEATURES: &[(&str, &str, &str)] = &[
    (
        "C.__next__",
        "class C:\n def __iter__(self): return self\n def __next__(self): pass\ndef probe():\n for _ in C(): pass",
        "pycg jarvis",
    ),
    (
        "C.__exit__",
        "class C:\n def __enter__(self): pass\n def __exit__(self, *error): pass\ndef probe():\n with C(): pass",
        "jarvis",
    ),
    ("C.__call__", "class C:\n def __call__(self): pass\ndef probe(): C()()", "andersen"),
    (
        "B.m",
        "class B:\n def m(self): pass\nclass C(B):\n def m(self): return super().m\ndef probe(): C().m()()",
        "nocfg jarvis andersen",
    ),
    (
        "B.n",
        "class B:\n def n(self): pass\nclass C(B): pass\ndef probe(): super(C, C()).n()",
        "nocfg jarvis andersen cha",
    ),
    ("<**PyStr**>.split", "def probe(): 'a b'.split()", "nocfg jarvis"),
    ("<**PyList**>.pop", "def probe(): 'a b'.split().pop()", "nocfg"),
    ("C.m", "class C:\n def m(self): pass\ndef probe(): getattr(C(), 'm')()", "nocfg"),
    ("f", "def f(): pass\ndef probe():\n for step in [f]: step()", "nocfg andersen"),
    ("ext.Cls.m", "import ext\ndef probe(): ext.Cls().m()", "nocfg jarvis andersen"),
    ("C.__add__", "class C:\n def __add__(self, other): pass\ndef probe(): C() + 1", ""),
    ("C.size", "class C:\n @property\n def size(self): pass\ndef probe(): C().size", ""),
    ("D.__get__", "class D:\n def __get__(self, on, owner): pass\nclass C:\n d = D()\ndef probe(): C().d", ""),
    ("M.__call__", "class M(type):\n def __call__(cls): pass\nclass C(metaclass=M): pass\ndef probe(): C()", ""),
    ("f", "def f(x): pass\ndef probe(): sorted([1], key=f)", ""),
    // `cha` knows no more of `e` than the others, and so goes by the name.
    ("E.m", "class E(Exception):\n def m(self): pass\ndef probe():\n try: raise E\n except E as e: e.m()", "cha"),
];

#[test]
fn published_is_each_papers_column() {
    for (callee, program, expected) in FEATURES {
        let papers = ["pycg", "nocfg", "jarvis", "andersen", "cha"].into_iter();
        let finders: Vec<_> = papers.filter(|id| published(id, program).calls("probe", callee)).collect();
        assert_eq!(finders.join(" "), *expected, "{program}");
    }
}

#[test]
fn full_gives_every_algorithm_everything() {
    for (callee, program, _) in FEATURES {
        let is_through_a_value = ["return super().m", "step()"].iter().any(|part| program.contains(part));
        for id in if is_through_a_value { value_followers() } else { ids() } {
            assert!(full(id, program).calls("probe", callee), "{id} on {program}");
        }
    }
}

#[test]
fn showing_a_container_is_an_operator() {
    let program = "class C:\n def __repr__(self): pass\ndef probe(): '%s' % [C()]";
    for id in value_followers() {
        assert!(full(id, program).calls("probe", "C.__repr__"), "{id}");
        assert!(!published(id, program).calls("probe", "C.__repr__"), "{id}");
    }
}

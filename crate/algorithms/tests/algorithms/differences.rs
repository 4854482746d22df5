//! With the same language, the algorithms still differ, each for the reason in its paper.

use crate::fixture::{full, value_followers};

const ALGORITHMS: [&str; 4] = ["pycg", "nocfg", "jarvis", "andersen"];

/// A program whose `probe` really calls only `a`, and what each algorithm says that it calls.
const PROGRAMS: &[(&str, &str, [&str; 4])] = &[
    ("flow", "def probe():\n f = b\n f = a\n f()", ["a b", "a b", "a", "a b"]),
    ("context", "def same(f): return f\nsame(b)\nchosen = same(a)\ndef probe(): chosen()", ["a b", "a", "a", "a b"]),
    (
        "allocation sites",
        "class Box: pass\ndef probe():\n x, y = Box(), Box()\n x.f = a\n y.f = b\n x.f()",
        ["a b", "a b", "b", "a"],
    ),
    ("item keys", "def probe():\n steps = [a, b]\n steps[0]()", ["a", "a b", "a", "a b"]),
    ("one item set for all lists", "other = [b]\ndef probe(): [a][0]()", ["a", "a b", "a", "a"]),
    ("a default that is never used", "def probe(f=b): f()\nprobe(a)", ["a b", "a", "a", "a"]),
];

fn answers(program: &str) -> [String; 4] {
    ALGORITHMS.map(|id| full(id, &format!("def a(): pass\ndef b(): pass\n{program}")).callees("probe"))
}

#[test]
fn each_keeps_its_papers_strengths_and_weaknesses() {
    for (reason, program, expected) in PROGRAMS {
        assert_eq!(answers(program), *expected, "{reason}");
    }
}

#[test]
fn every_pair_is_told_apart() {
    for (one, other, reason) in [
        ("pycg", "nocfg", "context"),
        ("pycg", "jarvis", "flow"),
        ("pycg", "andersen", "allocation sites"),
        ("nocfg", "jarvis", "flow"),
        ("nocfg", "andersen", "one item set for all lists"),
        ("jarvis", "andersen", "allocation sites"),
    ] {
        let found = answers(PROGRAMS.iter().find(|program| program.0 == reason).unwrap().1);
        let answer = |id| &found[ALGORITHMS.iter().position(|&known| known == id).unwrap()];
        assert_ne!(answer(one), answer(other), "{one} and {other} on {reason}");
    }
}

#[test]
fn cha_is_told_apart_from_each_of_the_others() {
    let text = "
class Dog:
    def speak(self): pass
class Radio:
    def speak(self): pass
def bark(): pass
def probe():
    pet, step = Dog(), bark
    pet.speak(), step()
";
    assert_eq!(full("cha", text).callees("probe"), "Dog.speak Radio.speak");
    for id in value_followers() {
        assert_eq!(full(id, text).callees("probe"), "Dog.speak bark", "{id}");
    }
}

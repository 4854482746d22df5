//! Each paper's worked example, written afresh from the paper's account of it.

use callscope_algorithms::Language;

use crate::fixture::{published, run};

const CRYPTO: &str = r#"
# file: crypto.py
import cryptops

class Crypto:
    def __init__(self, key):
        self.key = key

    def apply(self, msg, func):
        return func(self.key, msg)

crp = Crypto("a key")
encrypted = crp.apply("hello world", cryptops.encrypt)
decrypted = crp.apply(encrypted, cryptops.decrypt)
"#;

/// Figure 2a, the precise graph: no edge to the class or the imported module, and both functions through `func`.
#[test]
fn pycg_crypto_module() {
    let run = published("pycg", CRYPTO);
    assert_eq!(run.callees("crypto"), "crypto.Crypto.__init__ crypto.Crypto.apply");
    assert_eq!(run.callees("crypto.Crypto.apply"), "cryptops.decrypt cryptops.encrypt");
    assert_eq!(run.graph.len(), 2);
}

/// Section III-A: attributes belong to namespaces, and are found in method resolution order.
#[test]
fn pycg_namespaces_and_method_order() {
    let text = "
class A:
    def func(self): pass
class B:
    def func(self): pass
class C(B, A): pass
def only_a(): A().func()
def through_c(): C().func()
";
    let run = published("pycg", text);
    assert_eq!((run.callees("only_a"), run.callees("through_c")), ("A.func".into(), "B.func".into()));
}

#[test]
fn pycg_needs_a_pass_for_each_step_against_the_text() {
    let text = "
def third(step): step()
def second(step, then): step(then)
def first(step, then, last): step(then, last)
def leaf(): pass
def start(): first(second, third, leaf)
";
    let limited = |passes| run("pycg", Language::Published, &[("max-iterations", passes)], text);
    assert!(!limited("1").calls("third", "leaf"));
    assert!(!limited("1").findings.finished);
    assert!(limited("1").findings.notes[0].text.contains("max-iterations=1"));
    assert!(limited("3").calls("third", "leaf"));
    assert!(limited("0").findings.finished);
    assert_eq!(limited("20").graph, limited("0").graph);
}

const BANANAS: &str = "
class Banana:
    def eat(self): pass

class Carrot:
    def eat(self): pass

class Person:
    def __init__(self):
        self.no_bananas()

    def no_bananas(self):
        self.bananas = []

    def add_banana(self, banana):
        self.bananas.append(banana)

    def eat_bananas(self):
        for banana in self.bananas:
            banana.eat()
        self.no_bananas()

def run():
    person = Person()
    for a in range(1, 10):
        person.add_banana(Banana())
    person.eat_bananas()
run()
";

/// Table 1. `range` and `self.bananas` are both arrays, so each gets the other's items.
#[test]
fn nocfg_table_1() {
    let run = published("nocfg", BANANAS);
    for (variable, types) in [
        ("Banana.eat.self", &["Banana"][..]),
        ("Person.__init__.self", &["Person"]),
        ("Person.no_bananas.self", &["Person"]),
        ("Person.add_banana.self", &["Person"]),
        ("Person.add_banana.banana", &["Banana"]),
        ("Person.eat_bananas.self", &["Person"]),
        ("Person.eat_bananas.banana", &["int", "Banana"]),
        ("run.person", &["Person"]),
        ("run.a", &["int", "Banana"]),
    ] {
        assert_eq!(run.types[variable], types, "{variable}");
    }
    assert_eq!(run.callees("Person.eat_bananas"), "Banana.eat Person.no_bananas");
}

const COLLECTORS: &str = "
class Base:
    collector = None

    @classmethod
    def collect(cls, collector):
        cls.collector = collector
        collector.do()

class Proc(Base):
    @classmethod
    def do(cls): pass
    @classmethod
    def redo(cls): pass

class Cpu(Base):
    @classmethod
    def do(cls): pass
    @classmethod
    def redo(cls): pass

class Mem(Base):
    @classmethod
    def do(cls): pass
    @classmethod
    def redo(cls): pass

def options():
    Base.collect(Proc)

def process():
    Base.collect(Cpu)
    Base.collector.redo()
    Base.collect(Mem)
";

/// Figure 1 and Example III.2: at the call of `redo`, `Base.collector` is `Cpu` alone, where PyCG has all three.
#[test]
fn jarvis_base_collector() {
    assert_eq!(published("jarvis", COLLECTORS).callees("process"), "Base.collect Cpu.redo");
    assert_eq!(published("pycg", COLLECTORS).callees("process"), "Base.collect Cpu.redo Mem.redo Proc.redo");
}

/// Algorithm 1, lines 12 to 22: a copy for each branch, and their union where they meet.
#[test]
fn jarvis_copies_at_branches_and_merges_at_joins() {
    let text = "
def a(): pass
def b(): pass
def c(): pass
def both_assign(flag):
    f = a
    if flag: f = b
    else: f = c
    f()
def one_assigns(flag):
    f = a
    if flag: f = b
    f()
def other_branch(flag):
    f = a
    if flag: f = b
    else: f()
def round_a_loop(flag):
    f = a
    while flag:
        f()
        f = b
    f = c
def after_finally():
    f = a
    try: f = b
    finally: pass
    f()
def in_handler():
    f = a
    try:
        f = b
        f = c
    except ValueError: f()
";
    let run = published("jarvis", text);
    let callers = ["both_assign", "one_assigns", "other_branch", "round_a_loop", "after_finally", "in_handler"];
    assert_eq!(callers.map(|caller| run.callees(caller)), ["b c", "a b", "a", "a b", "b", "a b c"]);
}

/// The statements of Figure 2, and the cases of Figures 7 and 8.
#[test]
fn poto_points_to_rules() {
    let text = "
class Box:
    def __init__(self): pass
    def method(self): return self
    def __call__(self): pass
class Key: pass
class Coin: pass
def same(value): return value

left = Box()
right = Box()
alias = left
alias.content = Key()
right.content = Coin()
from_left = left.content
from_right = right.content
bound = left.method
through_closure = bound().content
by_class = Box.method
x = 1
x = 'a'
items = [Key(), Coin()]
first = items[0]
one, other = same(Key()), same(Coin())
def call_object(): left()
";
    let run = published("andersen", text);
    for (variable, types, rule) in [
        ("alias", &["Box"][..], "new and copy"),
        ("from_left", &["Key"], "field write and read, through an alias"),
        ("from_right", &["Coin"], "another allocation site has other fields"),
        ("bound", &["callable"], "reading a method makes a closure"),
        ("through_closure", &["Key"], "a closure call passes its receiver"),
        ("by_class", &["callable"], "reading from a class"),
        ("x", &["int", "str"], "no flow"),
        ("first", &["Coin", "Key"], "one [] field"),
        ("one", &["Coin", "Key"], "no context"),
    ] {
        assert_eq!(run.types[variable], types, "{rule}");
    }
    assert_eq!(run.callees("main"), "Box.__init__ Box.method same");
    assert_eq!(run.callees("call_object"), "Box.__call__");
}

#[test]
fn pycg_can_call_a_generator_where_it_is_iterated() {
    let source = "def gen(): yield 1\ndef make(): return gen()\ndef use(g):\n    for x in g: pass\nuse(make())\n";
    for (setting, callees) in [("off", ["gen", ""]), ("on", ["", "gen"])] {
        let language = callscope_algorithms::Language::Published;
        let graph = crate::fixture::run("pycg", language, &[("lazy-generators", setting)], source);
        assert_eq!(["make", "use"].map(|caller| graph.project_callees(caller)), callees);
    }
}

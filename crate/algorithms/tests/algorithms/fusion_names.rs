//! What fusion does with names that are values: keys, hooks and `getattr`.

use callscope_algorithms::Language;
use callscope_semantics::Limit;

use crate::fixture::{full, run};

const AB: &str = "def a(): pass\ndef b(): pass\nclass Bag: pass\nbag, table = Bag(), {'x': a, 'y': b}\n";

#[test]
fn a_value_stays_with_the_key_that_it_was_read_by() {
    for copy in [
        "for k, v in table.items(): setattr(bag, k, v)",
        "for k in ('x', 'y'): setattr(bag, k, table[k])",
        "for k, v in zip(('x', 'y'), (a, b)): setattr(bag, k, v)",
        "vars(bag).update({k: v for k, v in table.items() if k})",
    ] {
        assert_eq!(full("fusion", &format!("{AB}{copy}\ndef probe(): bag.x()")).callees("probe"), "a", "{copy}");
    }
}

#[test]
fn many_kinds_under_many_names_are_a_loss() {
    let program = |classes: &[&str]| {
        let definitions =
            String::from_iter(classes.iter().map(|name| format!("class {name}:\n def __neg__(self): pass\n")));
        format!(
            "{AB}{definitions}def load(k): return [{}()][len(k)]\nfor k in ('x', 'y'): setattr(bag, k, load(k))\n\
             def probe(): -bag.x",
            classes.join("(), ")
        )
    };
    assert_eq!(full("fusion", &program(&["C", "D"])).callees("probe"), "C.__neg__ D.__neg__");
    let blurred = full("fusion", &program(&["C", "D", "E"]));
    assert_eq!(blurred.callees("probe"), "");
    assert!(blurred.findings.losses.contains_key(&Limit::Misfits));
}

#[test]
fn a_hook_keeps_its_names_apart() {
    let text = "
class Strict:
    def __setattr__(self, name, value): self.__dict__[name] = value
class Proxy:
    def __getattr__(self, name): return getattr(strict, name)
strict = Strict()
strict.x, strict.y = a, b
def probe(): Proxy().x(), Proxy().y
";
    assert_eq!(full("fusion", &[AB, text].concat()).callees("probe"), "Proxy.__getattr__ a");
}

#[test]
fn a_name_that_is_not_known_finds_the_methods_that_no_code_names() {
    let text = "
class Checker:
    def visit(self, node): getattr(self, node.upper())(node)
    def report(self, node): pass
    def IF(self, node): self.report(node)
Checker().visit(input())
";
    assert_eq!(full("fusion", text).project_callees("Checker.visit"), "Checker.IF");
    assert_eq!(run("fusion", Language::Full, &[("guesses", "0")], text).project_callees("Checker.visit"), "");
}

#[test]
fn a_widened_self_stays_in_its_family() {
    let heirs = String::from_iter((0..6).map(|index| format!("class C{index}(Base): pass\nC{index}().start()\n")));
    let text = format!(
        "class Base:\n def start(self):\n  {}self.run()\n def run(self): pass\nclass Other:\n def run(self): pass\n{heirs}",
        "print(); ".repeat(30)
    );
    let widened = run("fusion", Language::Full, &[("widen-above", "3")], &text);
    assert!(widened.findings.losses.contains_key(&Limit::Objects));
    assert_eq!(widened.project_callees("Base.start"), "Base.run");
}

#[test]
fn self_has_only_the_lineages_that_inherit_its_method() {
    let text = "
class Left:
    def start(self): self.step()
    def step(self): pass
class Right:
    def step(self): pass
for base in (Left, Right):
    class Either(base): pass
    Either().start()
";
    assert_eq!(full("fusion", text).callees("Left.start"), "Left.step");
}

//! What the NoCFG paper proposes beyond its core: string values (section 3.1) and loop edges (section 6).

use callscope_algorithms::Language;

use crate::fixture::{full, published, run};

const VISITOR: &str = "
class If: pass
class Name: pass
class While: pass

class Visitor:
    def visit(self, node):
        method = 'visit_' + node.__class__.__name__
        visitor = getattr(self, method, self.generic_visit)
        return visitor(node)
    def generic_visit(self, node): pass
    def visit_If(self, node): pass
    def visit_Name(self, node): pass
    def visit_While(self, node): pass

While()
for node in [If(), Name()]:
    Visitor().visit(node)
";

#[test]
fn a_visitor_reaches_the_methods_of_the_classes_that_flow_to_it() {
    let written = "'visit_' + node.__class__.__name__";
    for name in [
        written,
        "f'visit_{type(node).__name__}'",
        "'visit_%s' % node.__class__.__name__",
        "'visit_{}'.format(node.__class__.__name__)",
    ] {
        let callees = published("nocfg", &VISITOR.replace(written, name)).project_callees("Visitor.visit");
        assert_eq!(callees, "Visitor.generic_visit Visitor.visit_If Visitor.visit_Name", "{name}");
    }
}

#[test]
fn names_with_an_unknown_part_and_namespaces_are_not_the_papers() {
    for call in ["getattr(C(), 'on_' + input())()", "vars(C)['on_start'](C())", "globals()['C']().on_start()"] {
        let program = format!("class C:\n def on_start(self): pass\ndef probe(): {call}");
        assert!(!published("nocfg", &program).calls("probe", "C.on_start"), "{call}");
        assert!(full("nocfg", &program).calls("probe", "C.on_start"), "{call}");
    }
}

/// The callees by default, and with loop edges.
fn callees(caller: &str, body: &str) -> [String; 2] {
    let program = format!("def first(): pass\ndef second(): pass\n{body}");
    ["off", "on"]
        .map(|switch| run("nocfg", Language::Published, &[("loop-edges", switch)], &program).project_callees(caller))
}

#[test]
fn with_loop_edges_a_later_assignment_does_not_reach_an_earlier_call() {
    for (caller, body) in [
        ("f", "def f():\n step = first\n step()\n step = second"),
        ("main", "step = first\nstep()\nstep = second"),
        ("f", "def f(step):\n step()\n step = second\nf(first)"),
        ("f", "def f(n):\n step = first\n while n: step()\n while n: step = second"),
    ] {
        assert_eq!(callees(caller, body), ["first second", "first"], "{body}");
    }
}

#[test]
fn with_loop_edges_a_loop_still_carries_a_value_backwards() {
    for body in [
        "def f(n):\n step = first\n while n:\n  step()\n  step = second",
        "def f(n):\n step = first\n for _ in n:\n  for _ in n: step()\n  if n: continue\n  step = second",
        "def f(n):\n step = first\n [(step(), step := second) for _ in n]",
    ] {
        assert_eq!(callees("f", body), ["first second", "first second"], "{body}");
    }
}

#[test]
fn with_loop_edges_nothing_is_overwritten_and_other_functions_still_assign() {
    for body in [
        "def f():\n step = first\n step = second\n step()",
        "def f():\n step = first\n def swap():\n  nonlocal step\n  step = second\n step()",
        "step = first\ndef f(): step()\nf()\nstep = second\nf()",
    ] {
        assert_eq!(callees("f", body), ["first second", "first second"], "{body}");
    }
}

#[test]
fn a_visitor_of_a_librarys_nodes_does_too_unless_reflection_is_off() {
    let own = "class If: pass\nclass Name: pass\nclass While: pass";
    let real = VISITOR.replace(own, "from ast import If, Name, While");
    for source in [real.replace("node.__class__", "type(node)"), real] {
        let callees = published("nocfg", &source).project_callees("Visitor.visit");
        assert_eq!(callees, "Visitor.generic_visit Visitor.visit_If Visitor.visit_Name");
    }
    let without = run("nocfg", Language::Published, &[("reflection", "off")], VISITOR);
    assert_eq!(without.project_callees("Visitor.visit"), "");
}

//! Programs that could run for ever, or overflow the stack, and the settings that bound a run.

use callscope_algorithms::{Language, Options, find};
use callscope_semantics::Limit;

use crate::fixture::{full, ids, run, value_followers};

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

#[test]
fn self_referring_values_reach_a_fixpoint() {
    let text = "
import ext, functools
class Loop: pass
Loop.__call__ = Loop.__iter__ = Loop.__get__ = Loop.__getattr__ = Loop.__init__ = Loop.__await__ = Loop()
Loop.__new__ = Loop.field = Loop
class Loop(Loop, metaclass=Loop): pass
def grow(*args, **kwargs): grow(1, *args, key=kwargs, **kwargs)
node = ext.root
while ...:
    node = node.left.Next().right or node.up
    Loop.x = Loop.x.next or ext.root
    wrapped = staticmethod(classmethod(property(wrapped or grow)))
    partial = functools.partial(partial or grow, partial)
    partial()
    caught = (caught, Loop)
    try: [*Loop()(*Loop()).field.missing]
    except caught as error: raise error
";
    for id in ids() {
        assert!(full(id, text).findings.finished, "{id}");
    }
}

#[test]
fn a_long_call_chain_needs_no_native_stack() {
    let chain = numbered(5000, |index| format!("def f{index}(g): return f{}(g)", index + 1));
    let text = format!("{chain}def f5000(g): return g\ndef leaf(): pass\nf0(leaf)()");
    let check = move || {
        value_followers().into_iter().for_each(|id| assert_eq!(full(id, &text).callees("main"), "f0 leaf", "{id}"));
        assert!(full("cha", &text).calls("f4999", "f5000"));
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(check).unwrap().join().unwrap();
}

#[test]
fn a_long_cycle_of_calls_takes_steps_in_proportion() {
    let cycle = |count: usize| {
        let link = |index| format!("def f{index}(g):\n f{}(g)\n f{}(g)\n g()", (index + 1) % count, index / 2);
        format!("def leaf(): pass\n{}f0(leaf)", numbered(count, link))
    };
    for id in value_followers() {
        let [short, long] = [100, 1000].map(|count| full(id, &cycle(count)));
        assert_eq!(long.callees("f998"), "f499 f999 leaf", "{id}");
        assert!(long.findings.steps < 15 * short.findings.steps, "{id}");
    }
}

#[test]
fn classes_that_construct_each_other_do_not_multiply_the_work_at_each_depth() {
    let classes = numbered(20, |index| format!("class C{index}: pass"));
    let all = String::from_iter((0..20).map(|index| format!("C{index}, ")));
    let text = format!("{classes}for c in [{all}]: c.__init__ = c\nC0()");
    for id in ["nocfg", "jarvis"] {
        assert!(full(id, &text).findings.steps < 20_u64.pow(4), "{id}");
    }
}

#[test]
fn a_registry_of_many_functions_stays_exact() {
    let functions = numbered(300, |index| format!("@register\ndef f{index}(): pass"));
    let text = format!("known = []\ndef register(f): known.append(f)\n{functions}def probe():\n for f in known: f()");
    for id in value_followers() {
        assert_eq!(full(id, &text).graph["probe"].len(), 300, "{id}");
    }
}

#[test]
fn a_widened_set_goes_by_name_and_says_so() {
    let classes = numbered(6, |index| format!("class C{index}:\n def run(self): pass\nknown.append(C{index}())"));
    let text =
        format!("known = []\n{classes}class Other:\n def run(self): pass\ndef probe():\n for c in known: c.run()");
    for id in value_followers() {
        let exact = full(id, &text);
        assert_eq!((exact.graph["probe"].len(), exact.findings.notes.len()), (6, 0), "{id}");
        let widened = run(id, Language::Full, &[("widen-above", "3")], &text);
        assert!(
            widened.graph["probe"].is_superset(&exact.graph["probe"]) && widened.calls("probe", "Other.run"),
            "{id}"
        );
        assert!(widened.findings.notes[0].text.contains("more than 3 objects"), "{id}");
    }
}

#[test]
fn merged_contexts_are_reported() {
    let calls = numbered(4, |index| {
        format!("class C{index}:\n def run(self): pass\ndef user{index}(): same(C{index}()).run()")
    });
    let text = format!("def same(x): return x\n{calls}");
    for id in ["nocfg", "jarvis"] {
        assert_eq!(full(id, &text).callees("user3"), "C3.run same");
        let merged = run(id, Language::Full, &[("max-contexts", "1")], &text);
        assert_eq!(merged.callees("user3"), "C0.run C1.run C2.run C3.run same");
        assert!(merged.findings.notes[0].text.starts_with("1 function was entered in more than 2 states"));
    }
}

#[test]
fn a_decorator_keeps_its_subjects_apart_however_many_they_are() {
    let functions = numbered(200, |index| format!("@public('m')\ndef f{index}(): pass\ndef user{index}(): f{index}()"));
    let text = format!("def same(f): return f\ndef public(name): return lambda f: same(f)\n{functions}");
    for id in ["nocfg", "jarvis"] {
        let result = full(id, &text);
        assert_eq!((result.callees("user199").as_str(), result.findings.notes.len()), ("f199", 0), "{id}");
    }
}

#[test]
fn a_run_out_of_steps_is_marked() {
    let text = numbered(50, |index| format!("def f{index}(): pass\nf{index}()"));
    for id in ids() {
        let findings = run(id, Language::Full, &[("max-steps", "20")], &text).findings;
        assert!(!findings.finished && findings.notes[0].text.contains("20 steps"), "{id}");
    }
}

#[test]
fn a_bad_setting_names_the_cause() {
    let message = |setting| Options::new(&find("pycg").unwrap().describe(), None, [setting]).unwrap_err().to_string();
    assert_eq!(
        message(("depth", "1")),
        "pycg has no setting `depth`; it has max-iterations, lazy-generators, widen-above, max-steps"
    );
    assert_eq!(message(("max-iterations", "-1")), "`max-iterations` takes a whole number, 0 or more, not `-1`");
}

#[test]
fn a_wrapper_of_very_many_functions_calls_them_all_and_says_what_it_left_out() {
    let functions = numbered(700, |index| format!("def f{index}(g): g()\nknown.append(f{index})"));
    let text =
        format!("known = []\n{functions}def leaf(): pass\ndef probe(*args):\n for f in known: f(*args)\nprobe(leaf)");
    for id in value_followers() {
        let limited = full(id, &text);
        assert_eq!(limited.graph["probe"].len(), 700, "{id}");
        assert!(!limited.calls("f0", "leaf") && !limited.calls("f699", "leaf"), "{id}");
        assert_eq!(limited.findings.losses[&Limit::Forwarding].sites.len(), 701, "{id}");
        assert!(limited.findings.notes.iter().any(|note| note.text.contains("pass *args or **kwargs on")), "{id}");
        assert!(run(id, Language::Full, &[("widen-above", "0")], &text).calls("f699", "leaf"), "{id}");
    }
}

#[test]
fn a_crowd_of_functions_reaches_its_registry_although_it_is_not_copied_everywhere() {
    let functions = numbered(900, |index| format!("@register\ndef f{index}(): pass"));
    let register = "def register(f):\n known.append(f)\n return f";
    let text = format!("known = []\n{register}\n{functions}def probe():\n for f in known: f()");
    for id in value_followers() {
        assert_eq!(full(id, &text).graph["probe"].len(), 900, "{id}");
    }
}

#[test]
fn a_variable_that_is_assigned_and_called_very_often_is_lost_at_each_call() {
    let program = |count| {
        let functions = numbered(count, |index| format!("def f{index}(): pass"));
        format!("{functions}def probe():\n{}", numbered(count, |index| format!(" step = f{index}\n step()")))
    };
    for id in ["pycg", "nocfg", "andersen"] {
        assert_eq!(full(id, &program(200)).graph["probe"].len(), 200, "{id}");
        let findings = full(id, &program(600)).findings;
        assert_eq!(findings.losses[&Limit::Crowd].sites.len(), 600, "{id}");
        assert!(findings.notes[0].text.contains("Raise widen-above"), "{id}");
    }
}

#[test]
fn a_table_of_library_functions_is_followed_in_a_program_of_any_size() {
    let names = "getcwd getpid listdir mkdir remove rename rmdir stat unlink system";
    let table = String::from_iter(names.split(' ').map(|name| format!("'{name}': os.{name}, ")));
    let padding = numbered(2100, |index| format!("def f{index}(): pass"));
    let text = format!("import os\nOPS = {{{table}}}\ndef probe(k, x): OPS[k](x)\n# file: other.py\n{padding}");
    value_followers().into_iter().for_each(|id| assert!(full(id, &text).calls("probe", "os.system"), "{id}"));
}

#[test]
fn very_many_calls_of_a_name_that_very_many_classes_define_are_a_loss_and_give_no_edges() {
    let classes = numbered(300, |index| format!("class C{index}:\n def run(self): pass\nknown.append(C{index}())"));
    for id in value_followers() {
        let with_callers = |count| {
            let callers = numbered(count, |index| format!("def probe{index}():\n for c in known: c.run()"));
            run(id, Language::Full, &[("widen-above", "3")], &format!("known = []\n{classes}{callers}"))
        };
        assert_eq!(with_callers(10).graph["probe0"].len(), 300, "{id}");
        let many = with_callers(200);
        assert!(many.graph.get("probe0").is_none_or(|callees| callees.len() <= 3), "{id}");
        assert_eq!(many.findings.losses[&Limit::Namesakes].sites.len(), 200, "{id}");
    }
}

#[test]
fn a_string_that_is_no_identifier_names_nothing_in_a_library() {
    let text = "import math\ndef probe():\n for name in ['ceil', '42', ', ', '<b>']: getattr(math, name)(1)";
    value_followers()
        .into_iter()
        .for_each(|id| assert_eq!(full(id, text).project_callees("probe"), "math.ceil", "{id}"));
}

#[test]
fn an_unrelated_package_changes_nothing() {
    let own = "
def first(): pass
class Duck:
    def quack(self): pass
def probe(thing):
    for f in [first]: f()
    thing.quack()
";
    let classes = numbered(5, |index| format!("class C{index}:\n def quack(self): pass"));
    let other = format!("# file: other.py\n{classes}def second(): probe()\nthings = [second]");
    for id in value_followers() {
        assert_eq!(full(id, &[own, &other].concat()).callees("probe"), full(id, own).callees("probe"), "{id}");
    }
    assert_eq!(full("fusion", own).callees("probe"), "Duck.quack first");
}

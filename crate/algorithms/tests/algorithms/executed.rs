//! Calls that a generated program made and that an algorithm lacked, each cut down to its cause.

use callscope_algorithms::Language;

use crate::fixture::{full, run, value_followers};

const PRELUDE: &str = "
def old(): pass
def new(): pass
class Box: pass
class Problem(Exception):
    def __init__(self, action): self.action = action
";

/// By flow alone, so that no declared type makes up for it.
#[track_caller]
fn fusion_calls_new(text: &str) {
    let run = run("fusion", Language::Full, &[("annotations", "off")], &[PRELUDE, text].concat());
    assert!(run.graph.values().any(|callees| callees.contains("new")), "{text}");
}

#[track_caller]
fn all_call_new(text: &str) {
    fusion_calls_new(text);
    for id in value_followers() {
        assert!(full(id, &[PRELUDE, text].concat()).calls("main", "new"), "{id}: {text}");
    }
}

#[test]
fn items_move_when_a_list_changes_its_length() {
    for change in ["del row[0]", "del row[:1]", "row[:1] = []"] {
        all_call_new(&format!("row = [old, new]\n{change}\nrow[0]()"));
    }
    all_call_new("row = [new]\nrow *= 2\nrow[1]()");
}

#[test]
fn a_jump_out_of_finally_carries_the_state_of_a_failed_attempt() {
    all_call_new(
        "
step = old
for _ in 'ab':
    try:
        step = new
        int('a')
        step = old
    finally:
        break
step()",
    );
}

#[test]
fn a_manager_may_swallow_an_exception_in_the_middle_of_its_body() {
    all_call_new(
        "import contextlib\nwith contextlib.suppress(ValueError):\n step = new\n int('a')\n step = old\nstep()",
    );
}

#[test]
fn the_result_of_a_comparison_is_asked_for_its_truth() {
    let class = "class Vague:\n def __lt__(self, other): return self\n def __bool__(self): return True\n";
    for test in ["if Vague() < 1: pass", "Vague() < 1 < 2"] {
        for id in value_followers() {
            assert!(full(id, &[class, test].concat()).calls("main", "Vague.__bool__"), "{id}: {test}");
        }
    }
}

#[test]
fn a_stored_field_is_forgotten_when_other_code_may_assign_it() {
    for (definitions, change) in [
        ("def change(box): setattr(box, 'step', new)", "change(box)"),
        ("class Box:\n def __init__(self): self.step = new", "box.__init__()"),
        ("class Other:\n def __init__(self, box): box.step = new", "Other(box)"),
        ("class Box:\n @property\n def size(self): self.step = new", "box.size"),
        ("class Box:\n def __add__(self, other): self.step = new", "box + 1"),
    ] {
        fusion_calls_new(&format!("{definitions}\nbox = Box()\nbox.step = old\n{change}\nbox.step()"));
    }
    fusion_calls_new(
        "
class Base:
    def __init__(self): self.step = new
class Derived(Base):
    def __init__(self):
        self.step = old
        super().__init__()
        self.step()
Derived()",
    );
    fusion_calls_new(
        "
def visit(box, is_inner):
    if is_inner:
        box.step = new
        return
    box.step = old
    visit(box, True)
    box.step()
visit(Box(), False)",
    );
}

#[test]
fn a_closure_sees_what_its_function_held_when_it_raised() {
    fusion_calls_new(
        "
def make(steps, fails):
    steps.append(lambda: step)
    step = new
    if fails:
        raise KeyError
    step = old
steps = []
try: make(steps, True)
except KeyError: steps[0]()()",
    );
}

#[test]
fn a_generator_runs_where_it_is_consumed() {
    let failing = "def failing():\n yield\n raise Problem(new)\nitems = failing()\n";
    for consumer in ["list(items)", "next(items), next(items)", "[item for item in items]"] {
        fusion_calls_new(&format!("{failing}try: {consumer}\nexcept Problem as problem: problem.action()"));
    }
    fusion_calls_new("def lazy(): yield step()\nstep = old\nitems = lazy()\nstep = new\nnext(items)\nstep = old");
}

#[test]
fn values_and_exceptions_are_passed_into_a_generator() {
    let relayed = "def inner(): yield (yield)\ndef outer(): yield from inner()\nrunning = outer()\nrunning.send(new)()";
    let thrown = "
def patient():
    try: yield
    except Problem as problem: yield problem.action
patient().throw(Problem(new))()";
    for id in ["fusion", "nocfg"] {
        for (text, method) in [(relayed, "<builtin>.generator.send"), (thrown, "<builtin>.generator.throw")] {
            let run = full(id, &[PRELUDE, text].concat());
            assert!(run.calls("main", "new") && run.calls("main", method), "{id}: {text}");
        }
    }
}

#[test]
fn setattr_keeps_its_name_past_the_cap_on_contexts() {
    let class = "class Slot:\n    def __setattr__(self, name, value): object.__setattr__(self, 'step', value)";
    let earlier = "slot.a = lambda: 0\n".repeat(12);
    all_call_new(&format!("{class}\nslot = Slot()\n{earlier}slot.a = new\nslot.step()"));
}

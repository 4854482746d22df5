use expect_test::expect;

use crate::Folder;

const PROGRAM: &str = "\
def save(): pass
def delete(): pass
def same(action):
    return action
same(save)
same(delete)()
";
const TRUTH: &str = r#"{"main": ["main.same", "main.delete"]}"#;

#[test]
fn a_false_edge_is_shown_beside_an_algorithm_that_keeps_the_values_apart() {
    let folder = Folder::with(&[("case/main.py", PROGRAM), ("case/callgraph.json", TRUTH)]);
    expect![[r#"
        main → main.save
        PyCG finds this edge, but it is false. Values merge in `same.action`; Fusion keeps them apart.

          main.py:1  def save(): pass
            `save` is defined.  ([FUNC])
          main.py:5  same(save)
            It is passed to `same` as `action`.  ([CALL])
            ◆ Values merge here.
          main.py:4  return action
            `same` returns it.  ([RETURN])
          main.py:6  same(delete)()
            It is the result of `same(delete)`.  ([CALL])
            ✗ Fusion does not take this step.
          main.py:6  same(delete)()
            `main` calls it with `same(delete)()`.  ([CALL])

        Together in PyCG:
          same.action: def delete, def save

        Apart in Fusion:
          same.action for the call at 5:1: def save
          same.action for the call at 6:1: def delete

        At the call, PyCG knows:
          main.py:6  same(delete): def delete, def save

        At the call, Fusion knows:
          main.py:6  same(delete): def delete

        By pycg (published).
    "#]]
    .assert_eq(&folder.run("explain case main save -a pycg").stdout);

    let alone = folder.json("explain case/main.py main main.save -a pycg");
    assert_eq!((&alone["version"], &alone["found"], alone.get("contrast")), (&1.into(), &true.into(), None));
    let asked = folder.json("explain case/main.py main main.save -a pycg --against nocfg");
    assert_eq!(asked["contrast"]["algorithm"], "nocfg");
}

#[test]
fn a_missing_edge_has_a_cause_and_exits_with_one() {
    let outcome = Folder::with(&[]).pipe(PROGRAM, "explain - main delete -a cha");
    assert_eq!(outcome.code, 1, "{}", outcome.stderr);
    expect![[r#"
        main → main.delete
        CHA does not have this edge. The cause is a lost value: Fusion follows it in line 6, and CHA does not.

        How Fusion finds it:
          main.py:2  def delete(): pass
            `delete` is defined.  (new)
          main.py:6  same(delete)()
            The callee returns its parameter, so `delete` is passed in and comes back to this call alone.  (return)
            ✗ CHA does not take this step.
          main.py:6  same(delete)()
            `main` calls it with `same(delete)()`.  (call)

        At the call, CHA knows:
          main.py:6  same(delete): unknown

        At the call, Fusion knows:
          main.py:6  same(delete): def delete

        By cha (published).
    "#]]
    .assert_eq(&outcome.stdout);
}

#[test]
fn a_chain_crosses_modules_and_libraries() {
    let folder = Folder::with(&[
        ("app/main.py", "from tools import twice\ndef work(): len('')\ntwice(work)\n"),
        ("site/tools.py", "def twice(job):\n    job()\n"),
    ]);
    let files = |line: &str| {
        let chain = folder.json(line)["chain"].as_array().unwrap().clone();
        Vec::from_iter(
            chain.iter().map(|step| format!("{} {}", step["kind"], step["location"]["file"]).replace('"', "")),
        )
    };
    expect![[r#"
        [
            "definition main.py",
            "argument main.py",
            "call <lib>/tools.py",
        ]
    "#]]
    .assert_debug_eq(&files("explain app tools.twice work --lib site"));
    assert_eq!(files("explain app work len"), ["definition main.py", "call main.py"]);
}

#[test]
fn a_name_that_is_unknown_or_ambiguous_is_refused() {
    let folder =
        Folder::with(&[("main.py", "class A:\n  def run(self): pass\nclass B:\n  def run(self): pass\nA().run()\n")]);
    folder.refuses("explain main.py main run", "may be main.A.run or main.B.run");
    folder.refuses("explain main.py mian A.run", "near names: main");
    folder.refuses("explain main.py main main.A.rnu", "near names: main.A.run");
    folder.refuses("explain main.py main A.run --against none", "invalid value 'none'");
}

#[test]
fn a_function_is_not_taken_for_the_class_that_shares_its_name() {
    let folder = Folder::with(&[("main.py", "def D(): pass\nD()\nclass D:\n  def __init__(self): pass\n")]);
    assert_eq!(folder.json("explain main.py main D")["callee"], "main.D");
}

#[test]
fn with_a_run_as_the_truth_each_reason_is_the_real_one() {
    let code = "def a(): pass\ndef b(): pass\nclass Box:\n    def __init__(self, f): self.f = f\n    def open(self): self.f()\n\
                def branch(far):\n    f = a\n    if far:\n        f = b\n    f()\n\
                def table(line):\n    {'a': a, 'b': b}[line.split()[0]]()\n\
                one, two = Box(a), Box(b)\none.open(); branch(False); table('a z')\n";
    let folder = crate::Folder::with(&[("main.py", code)]);
    assert_eq!(folder.run("trace main.py -o run.json").code, 0);
    let summary =
        |question: &str| folder.asks(&format!("explain main.py {question} --truth run.json")).1["summary"].to_string();
    for (question, reason) in [
        ("open b", "Fusion does not have this edge, and the run did not make this call. PyCG has it"),
        ("open b -a andersen", "Values merge in `Box.__init__.f`; Fusion keeps them apart."),
        ("branch b -a jarvis", "Whether line 9 runs depends on `far`, and JARVIS counts a branch that is not taken"),
        ("table b", "is unknown to Fusion, so every item counts. No algorithm"),
    ] {
        assert!(summary(question).contains(reason), "{question}: {}", summary(question));
    }
}

#[test]
fn a_chain_through_a_wrapper_says_each_step_once() {
    let code = "def logged(f):\n    return lambda *args: f(*args)\nclass A:\n    @logged\n    def go(self): self.hook()\n\
                def mail(): pass\na = A()\na.hook = mail\na.go()\n";
    let chain = &crate::Folder::with(&[("main.py", code)]).json("explain main.py go mail")["chain"];
    assert_eq!(crate::each(chain, "text").matches("It is the receiver in `a.go`.").count(), 1);
    assert_eq!(
        crate::each(chain, "text").matches("`A@7` is made.").count(),
        2,
        "once for the store, once for the load"
    );
}

use serde_json::Value;

use crate::{Folder, each, shop};

fn saved_shop() -> Folder {
    let folder = shop();
    folder.write("shop/__init__.py", b"from .prices import total as sum_up\n");
    folder.run("analyze . --format json -o saved.json");
    folder
}

#[test]
fn a_saved_analysis_answers_as_its_sources_do() {
    let folder = saved_shop();
    for question in [
        "callers PATH tax --depth all",
        "callers PATH tax --entries --verbose",
        "callees PATH shop.web",
        "unused PATH",
        "unused PATH --as library",
        "reach PATH --from cart --to shop.sum_up",
        "reach PATH --from tests/test_prices.py::test_total --to round",
        "reach PATH --from cart --to label --from home",
        "analyze PATH --focus tax --format dot",
    ] {
        let [live, saved] = [".", "saved.json"].map(|path| folder.pipe("", &question.replace("PATH", path)));
        assert_eq!((saved.code, saved.stdout, saved.stderr), (live.code, live.stdout, live.stderr), "{question}");
    }
    folder.refuses("unused saved.json -a cha", "saved analysis");
    folder.refuses("reach saved.json --to tax --entry cart", "need the sources");
}

#[test]
fn it_rules_out_what_its_closure_did_and_no_more() {
    let folder = Folder::with(&[
        ("app/main.py", "import tool\ngetattr(tool, 'may' + input())()\n"),
        ("site/tool.py", "def maybe(): pass\ndef never(): pass\n"),
        ("site/apart.py", "def f(): pass\n"),
    ]);
    folder.run("analyze app --lib site --format json -o saved.json");
    for (target, reason) in
        [("tool.never", "never-named".into()), ("apart.f", "never-imported".into()), ("eval", "never-named".into())]
    {
        let reason: Value = reason;
        assert_eq!(folder.asks(&format!("reach saved.json --to {target}")).1["reason"], reason, "{target}");
    }
    folder.write("app/main.py", b"def used(): pass\ndef dead(): pass\nused()\n");
    folder.run("analyze app --format json -o saved.json");
    assert_eq!(folder.asks("reach saved.json --from used --to dead").1["certain"], true);
    folder.write("app/main.py", b"import tool\nprint(vars(tool))\n");
    folder.run("analyze app --lib site --format json -o saved.json");
    assert_eq!(each(&folder.asks("reach saved.json --to tool.never").1["doubts"], "code"), "saved-analysis");
}

#[test]
fn it_says_when_the_files_have_changed() {
    let folder = saved_shop();
    let warning = || folder.run("callers saved.json tax").stderr;
    let cli = std::fs::read_to_string(folder.path("shop/cli.py")).unwrap();
    folder.write("shop/cli.py", format!("\u{feff}{}", cli.replace('\n', "\r\n")).as_bytes());
    assert_eq!(warning(), "");
    folder.write("shop/cli.py", b"def run(): pass\n");
    folder.write("shop/new.py", b"");
    std::fs::remove_file(folder.path("shop/web.py")).unwrap();
    assert!(warning().contains("shop/cli.py (changed), shop/web.py (removed), shop/new.py (added)"), "{}", warning());

    let elsewhere = Folder::with(&[("a/b/c/saved.json", &std::fs::read_to_string(folder.path("saved.json")).unwrap())]);
    let mut command = elsewhere.command("callers saved.json tax");
    let output = command.current_dir(elsewhere.path("a/b/c")).output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("were not found"));
}

#[test]
fn diff_takes_either_version_saved() {
    let folder = saved_shop();
    folder.run("analyze . -a cha --format json -o cha.json");
    folder.write("shop/cli.py", b"from . import prices\n\ndef run():\n    print(prices.label(1))\n");
    folder.run("analyze . --format json -o new.json");
    for line in ["diff saved.json .", "diff saved.json new.json", "diff cha.json ."] {
        let diff = folder.json(line);
        assert_eq!(
            (&diff["added"]["shop.cli.run"][0], each(&diff["affected"], "name")),
            (&"shop.prices.label".into(), "shop.cli.run".into())
        );
    }
    folder.refuses("diff cha.json new.json", "different ways");
}

#[test]
fn it_opens_as_people_save_it_and_a_damaged_one_is_refused() {
    let folder = saved_shop();
    let (text, answer) =
        (std::fs::read_to_string(folder.path("saved.json")).unwrap(), folder.run("callers saved.json tax").stdout);
    let wide = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [wide, format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes()] {
        folder.write("other.JSON", &bytes);
        assert_eq!(folder.run("callers other.JSON tax").stdout, answer);
    }
    let whole: Value = serde_json::from_str(&text).unwrap();
    for (pointer, value, cause) in
        [("/version", 2, "newer"), ("/index/steps/0/1", 999, "index"), ("/index/definitions/2/parent", 2, "index")]
    {
        let mut damaged = whole.clone();
        *damaged.pointer_mut(pointer).unwrap() = value.into();
        folder.write("damaged.json", damaged.to_string().as_bytes());
        folder.refuses("callers damaged.json tax", cause);
    }
    folder.run("analyze . --format pycg -o pycg.json");
    folder.refuses("unused pycg.json", "not an analysis");
}

#[test]
fn one_without_an_index_answers_what_it_can() {
    let folder = saved_shop();
    folder.run("analyze . --format json --no-index -o old.json");
    let outcome = folder.run("callers old.json tax");
    assert!(outcome.stdout == folder.run("callers . tax").stdout && outcome.stderr.contains("no index"));
    assert_eq!(folder.asks("reach old.json --from cart --to _older").1["certain"], false);
    assert!(folder.run("diff old.json .").stdout.contains("unchanged"));
    folder.refuses("unused old.json", "save it again");
}

#[test]
fn an_edited_project_is_not_taken_for_its_distant_copy_or_its_namesake() {
    let text = "def f(): pass\nf()\n";
    let folder = Folder::with(&[("main.py", "print(1)\n"), ("app/main.py", text)]);
    folder.run("analyze app --format json -o saved.json");
    assert_eq!(folder.run("callers saved.json f").stderr, "");

    let folder = Folder::with(&[("backups/monday/app/main.py", text), ("app/main.py", text)]);
    folder.run("analyze app --format json -o saved.json");
    folder.write("app/main.py", b"def g(): pass\n");
    assert!(folder.run("callers saved.json f").stderr.contains("main.py (changed)"));
}

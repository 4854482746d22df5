//! Code as people really bring it.

use expect_test::expect;
use serde_json::json;

use crate::Folder;
use crate::suites::zipped;

const CLEAN: &str =
    "class Dog:\n    def speak(self):\n        len('é')\ndef walk(pet):\n    pet.speak()\nwalk(Dog())\n";

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn pasted_text_gives_the_clean_graph_with_every_algorithm_and_a_note() {
    let prompted = |first: &str, next: &str| {
        each_line(CLEAN, |line| format!("{}{line}", if line.starts_with(' ') { next } else { first }))
    };
    let forms = [
        (each_line(CLEAN, |line| format!("\t  {line}")), "the indentation of the whole"),
        (
            format!("Here's my code:\n\n```python\n{CLEAN}```\nIt fails, doesn't it?\n```sh\nrun(me)\n```"),
            "Markdown fences",
        ),
        (format!("Python 3.13.0 (main) on linux\n{}<Dog object>\n", prompted(">>> ", "... ")), "interactive prompts"),
        (prompted("In [7]: ", "   ...: ") + "Out[7]: 1\n", "interactive prompts"),
        (CLEAN.replace("  ", "\u{a0} ").replace("def ", "def\u{a0}") + "\u{200b}", "non-breaking"),
        (format!("%matplotlib inline\n!pip install dogs\n{}", CLEAN.replace("walk(Dog", "%time walk(Dog")), "magics"),
        (
            each_line(&format!("~~~\n{}~~~", prompted(">>>\u{a0}", "... ")), |line| format!("   {line}\r")),
            "fences, interactive",
        ),
    ];
    let folder = Folder::with(&[]);
    for (index, algorithm) in ["pycg", "nocfg", "jarvis", "andersen", "cha", "fusion"].into_iter().enumerate() {
        let command = format!("analyze - -a {algorithm} --format pycg");
        let clean = folder.pipe(CLEAN, &command).stdout;
        assert!(clean.contains("main.Dog.speak"));
        // Cleaning comes before any algorithm, so they take turns.
        for (text, kind) in forms.iter().skip(index).step_by(6) {
            let outcome = folder.pipe(text, &command);
            assert_eq!(outcome.stdout, clean, "{text}");
            let is_one_note = outcome.stderr.starts_with("note:") && outcome.stderr.lines().count() == 1;
            assert!(is_one_note && outcome.stderr.contains(kind), "{text}{}", outcome.stderr);
        }
    }
}

#[test]
fn a_cleaned_call_keeps_its_place_in_the_text() {
    let outcome = Folder::with(&[]).pipe("```\n>>> '😀';\u{a0}len('')\n```\n", "analyze - --format json");
    let graph: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
    let site = &graph["edges"][0]["sites"][0];
    assert_eq!([&site["line"], &site["column"], &site["endColumn"]], [2, 11, 18]);
    assert_eq!(graph["diagnostics"][0]["severity"], "note");
}

#[test]
fn a_notebook_is_its_code_cells() {
    let code = |source: &str| json!({"cell_type": "code", "source": Vec::from_iter(source.split_inclusive('\n'))});
    let cells = [
        json!({"cell_type": "markdown", "source": "ignored()"}),
        code("%load_ext autoreload\nimport dogs\nfiles = !ls\ndogs.fetch?"),
        code("%%bash\nnever(called)"),
        code("%%time\ndef f():\n    !echo (\n    dogs.fetch()"),
        code("  %timeit -n 3 f()"),
    ];
    let notebook = json!({"nbformat": 4, "cells": cells}).to_string();
    let folder = Folder::with(&[("a/dogs.ipynb", &notebook), ("a/.ipynb_checkpoints/dogs.ipynb", &notebook)]);
    folder.write("a/stats.ipynb", br#"{"metadata": {"kernelspec": {"language": "R"}}, "cells": []}"#);
    folder.write("a/cut.ipynb", &notebook.as_bytes()[..40]);
    let outcome = folder.run("analyze a");
    expect![[r#"
        warning: a/cut.ipynb: file skipped: not a Python notebook: its JSON is damaged: EOF while parsing a string at line 1 column 40
        note: a/dogs.ipynb: analysed as `dogs_ipynb`, since an import of its name means another module
        note: a/dogs.ipynb: cleaned before the analysis: IPython magics and shell commands, the indentation of the whole
        note: a/dogs.ipynb: read as a notebook: lines are counted through its code cells
        warning: a/stats.ipynb: file skipped: not a Python notebook: its language is R
        dogs_ipynb  (dogs.ipynb:1)
          → dogs_ipynb.f  line 18

        dogs_ipynb.f  (dogs.ipynb:13)
          → dogs.fetch  line 15

        fusion (full): 3 nodes, 2 edges, 0 unresolved calls
    "#]].assert_eq(&(outcome.stderr + &outcome.stdout));
    folder.refuses("analyze a/stats.ipynb", "no Python file could be read");
}

#[test]
fn curly_quotes_and_python_2_are_named() {
    let outcome = Folder::with(&[]).pipe("def f():\n    len(“a”)\n    print 'b', g()\ndef g(): f()\n", "analyze -");
    expect![[r#"
        warning: syntax error: “ is a curly quote; Python needs a straight one, " or '
         --> main.py:2:9
          |
        2 |     len(“a”)
          |         ^
        warning: syntax error: `print` without brackets is Python 2
         --> main.py:3:11
          |
        3 |     print 'b', g()
          |           ^^^
        main.f  (main.py:1)
          → <builtin>.len  line 2
          → main.g         line 3

        main.g  (main.py:4)
          → main.f  line 4

        fusion (full): 4 nodes, 3 edges, 0 unresolved calls
    "#]]
    .assert_eq(&(outcome.stderr + &outcome.stdout));
}

#[test]
fn names_and_paths_may_be_in_any_script() {
    let folder = Folder::with(&[
        ("мой проект/my tool.PY", "import gui\ngui.größe()"),
        ("мой проект/gui.pyw", "def größe(): pass"),
    ]);
    assert_eq!(folder.run("analyze 'мой проект' --format pycg").stdout.matches("gui.größe").count(), 2);
}

#[test]
fn exclude_takes_patterns_and_paths() {
    let paths = ["app/a.py", "app/a_test.py", "app/tests/b.py", "app/pkg/tests/c.py", "app/pkg/d.py", "app/a.so"];
    let folder = Folder::with(&paths.map(|path| (path, "")));
    let modules = |options: &str| {
        let graph: serde_json::Value =
            serde_json::from_str(&folder.run(&format!("analyze app --format pycg {options}")).stdout).unwrap();
        Vec::from_iter(graph.as_object().unwrap().keys().cloned()).join(" ")
    };
    assert_eq!(modules("--exclude tests --exclude '*_test.py'"), "a pkg.d");
    assert_eq!(modules("--exclude /tests/ --exclude ./app/pkg"), "a a_test");
    assert!(folder.run("analyze app --exclude tset").stderr.contains("--exclude tset matches nothing"));
    folder.refuses("analyze app --exclude '*.py'", "no Python file in app");
    folder.refuses("analyze app --exclude '[z-a]'", "--exclude [z-a]");
}

#[test]
fn an_oversized_or_binary_file_is_skipped_and_an_oversized_project_refused() {
    let folder = Folder::with(&[("app/main.py", "len('')"), ("app/compiled.py", "\x7fELF\0\0\0\0")]);
    let sparse = |path: &str, bytes: u64| std::fs::File::create(folder.path(path)).unwrap().set_len(bytes).unwrap();
    sparse("app/huge.py", 1 << 30);
    let outcome = folder.run("analyze app");
    assert!(outcome.stdout.contains("<builtin>.len"));
    expect![[r#"
        warning: app/compiled.py: file skipped: it is not text, or it is UTF-16 without a byte order mark
        warning: app/huge.py: file skipped: the limit is 10 MB a file
    "#]]
    .assert_eq(&outcome.stderr);

    folder.refuses("analyze app/compiled.py", "no Python file could be read");
    (0..51).for_each(|index| sparse(&format!("app/part{index}.py"), 10 << 20));
    folder.refuses("analyze app", "the limit is 500 MB a project");
}

#[test]
fn a_run_that_is_cut_short_says_so_in_every_format() {
    let truth = r#"{"main": ["main.walk"]}"#;
    let folder = Folder::with(&[("suite/a/b/main.py", CLEAN), ("suite/a/b/callgraph.json", truth)]);
    let commands = [
        ("analyze suite/a/b", &["text", "json", "dot", "mermaid"][..]),
        ("compare suite/a/b", &["text", "json"]),
        ("bench suite", &["text", "json", "csv", "markdown", "latex"]),
        ("bench suite --types", &["text", "json"]),
        ("types suite/a/b", &["text", "json"]),
        ("diff suite/a/b suite/a/b", &["text", "json"]),
        ("reach suite/a/b --from main --to main.Dog.speak", &["text", "json"]),
        ("explain suite/a/b walk speak", &["text", "json"]),
    ];
    for (command, formats) in commands {
        for format in formats {
            let shown = folder.pipe("", &format!("{command} -a pycg --set max-steps=3 --format {format}")).stdout;
            let marks = ["incomplete", "cut short", "cutshort", "\"finished\": false", "\"unfinished\": 1"];
            assert!(marks.iter().any(|mark| shown.to_lowercase().contains(mark)), "{command} as {format}:\n{shown}");
        }
    }
    assert!(folder.run("analyze suite/a/b --set max-steps=3 --format pycg").stderr.contains("cut short"));
}

#[test]
fn a_zip_or_a_wheel_is_read_as_its_folder() {
    let files =
        [("shop-main/shop/cart.py", CLEAN), ("shop-main/old.py", "print(1)"), ("shop-main/.gitignore", "old.py")];
    let folder = Folder::with(&files);
    folder.write("shop.ZIP", &zipped(&files));
    folder.write("shop-1.whl", &zipped(&[("shop/cart.py", CLEAN), ("shop-1.dist-info/METADATA", "")]));
    folder.write("shop-2.whl", &zipped(&[("shop/cart.py", CLEAN), ("shop/pay.py", "len('')")]));
    for archive in ["shop.ZIP", "shop-1.whl"] {
        assert_eq!(folder.json(&format!("analyze {archive}")), folder.json("analyze shop-main"), "{archive}");
    }
    assert_eq!(folder.json("diff shop-1.whl shop-2.whl")["added"]["shop.pay"][0], "<builtin>.len");

    folder.write("notes.zip", &zipped(&[("notes.txt", "")]));
    folder.refuses("analyze notes.zip", "no Python file in notes.zip");
    folder.write("leaving.zip", &zipped(&[("../main.py", "")]));
    folder.refuses("analyze leaving.zip", "leads out of the archive");
    folder.refuses("analyze shop.ZIP shop-main", "shop.ZIP is read alone");
}

#[test]
fn each_shell_has_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Folder::with(&[]).run(&format!("completions {shell}")).stdout;
        assert!(script.contains("explain") && script.contains("exclude"), "{shell}");
    }
}

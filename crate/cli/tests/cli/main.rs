//! The command, run as a user would run it.

mod advisories;
mod analyze;
mod audit;
mod basis;
mod callers;
mod closure;
mod course;
mod diff;
mod endings;
mod evaluate;
mod explain;
mod frameworks;
mod handovers;
mod input;
mod installs;
mod ladder;
mod layouts;
mod libraries;
mod messy;
mod models;
mod outlines;
mod reach;
mod released;
mod revisions;
mod saved;
mod scoring;
mod suites;
mod tools;
mod trace;
mod types;
mod unused;

use std::fs;
use std::path::PathBuf;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

/// A temporary working folder.
struct Folder(TempDir);

struct Outcome {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(path, text)| folder.write(path, text.as_bytes()));
        folder
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    fn command(&self, line: &str) -> assert_cmd::Command {
        let mut command = cargo_bin_cmd!("callscope");
        command.current_dir(self.0.path()).env("NO_COLOR", "1").args(shlex::split(line).unwrap());
        command
    }

    fn pipe(&self, input: &str, line: &str) -> Outcome {
        let output = self.command(line).write_stdin(input).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { code: output.status.code().unwrap(), stdout, stderr }
    }

    /// A command that must succeed.
    fn run(&self, line: &str) -> Outcome {
        let outcome = self.pipe("", line);
        assert_eq!(outcome.code, 0, "{line}: {}", outcome.stderr);
        outcome
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --format json")).stdout).unwrap()
    }

    /// The exit code of a question, and its answer.
    fn asks(&self, line: &str) -> (i32, Value) {
        let Outcome { code, stdout, stderr } = self.pipe("", &format!("{line} --format json"));
        (code, serde_json::from_str(&stdout).unwrap_or_else(|_| panic!("{line}: {stderr}")))
    }

    /// A command that must be refused as bad input, with `cause` in its message and no result.
    fn refuses(&self, line: &str, cause: &str) {
        let Outcome { code, stdout, stderr } = self.pipe("", line);
        assert!(code == 2 && stdout.is_empty() && stderr.contains(cause), "{line}: exit {code}, {stderr}");
    }
}

/// True positives, false positives and false negatives.
fn counts(tally: &Value) -> [u64; 3] {
    ["truePositives", "falsePositives", "falseNegatives"].map(|key| tally[key].as_u64().unwrap())
}

/// The edges as `a -> b`, the hand-overs as `a ~> b` and the entry points as `kind: a`, without `main.`.
fn links(graph: &Value) -> Vec<String> {
    let lines = |list: &str, first: &str, sign: &str, second: &str| {
        let name = |item: &Value, key: &str| item[key].as_str().unwrap().trim_start_matches("main.").to_owned();
        let items = graph[list].as_array().unwrap().iter();
        Vec::from_iter(items.map(|item| format!("{}{sign}{}", name(item, first), name(item, second))))
    };
    let edges = lines("edges", "caller", " -> ", "callee");
    [edges, lines("handovers", "from", " ~> ", "to"), lines("entryPoints", "kind", ": ", "name")].concat()
}

#[track_caller]
fn assert_links(graph: &Value, present: &[&str], absent: &[&str]) {
    let links = links(graph);
    let has = |link: &&&str| links.iter().any(|own| own == **link);
    let lacking = Vec::from_iter(present.iter().filter(|link| !has(link)));
    let extra = Vec::from_iter(absent.iter().filter(has));
    assert!(lacking.is_empty() && extra.is_empty(), "lacks {lacking:?}, and has {extra:?}, in {links:#?}");
}

/// What `fusion` makes of a `main.py`.
fn graph_of(text: &str) -> Value {
    Folder::with(&[("main.py", text)]).json("analyze .")
}

/// One field of each item, with spaces between.
fn each(list: &Value, key: &str) -> String {
    Vec::from_iter(list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap())).join(" ")
}

/// A small web application, with a command and tests.
fn shop() -> Folder {
    Folder::with(&[
        ("pyproject.toml", "[project.scripts]\nshop = 'shop.cli:run'\n"),
        ("shop/__init__.py", ""),
        (
            "shop/prices.py",
            "RATE = 20\n\ndef tax(x):\n    return round(x * RATE)\n\ndef total(xs):\n    return sum(xs) + tax(sum(xs))\n\n\
             def label(x):\n    return str(x)\n\ndef old(x):\n    return _older(x)\n\ndef _older(x):\n    return tax(x)\n",
        ),
        (
            "shop/web.py",
            "from flask import Flask\nfrom .prices import label, total\napp = Flask(__name__)\n\n@app.route('/cart')\n\
             def cart():\n    return total([1])\n\n@app.route('/')\ndef home():\n    return label(1)\n",
        ),
        ("shop/cli.py", "from . import prices\n\ndef run():\n    print(prices.tax(1))\n"),
        (
            "tests/test_prices.py",
            "from shop.prices import label, total\n\ndef test_total():\n    assert total([]) == 0\n\n\
             def test_label():\n    assert label(1)\n",
        ),
    ])
}

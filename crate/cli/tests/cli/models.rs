//! `--models`.

use crate::{Folder, assert_links};

const APPLICATION: &str = "import bus
orders, logs = bus.Bus(), bus.Bus()
@orders.on
def ship(event): pass
@logs.on
def write(event): pass
def buy(): orders.emit('bought')
";

#[test]
fn the_model_in_the_manual_works() {
    let manual = include_str!("../../../../docs/models.md");
    let model = manual.split("```").nth(1).unwrap().trim_start_matches("python");
    let folder = Folder::with(&[("app/main.py", APPLICATION), ("models/bus.py", model)]);
    assert_links(&folder.json("analyze app"), &["main ~> ship"], &["buy -> ship"]);
    let present = ["buy -> bus.Bus.emit", "buy -> ship", "handler: ship", "handler: write"];
    assert_links(&folder.json("analyze app --models models"), &present, &["buy -> write"]);
}

#[test]
fn a_users_model_wins_over_a_bundled_one() {
    let folder = Folder::with(&[
        ("app/main.py", "import re\ndef upper(match): pass\nre.sub('a', upper, 'a')\n"),
        ("models/re.py", "@_later\ndef sub(pattern, repl): repl(...)\n"),
    ]);
    assert_links(&folder.json("analyze app --models models"), &["main ~> upper"], &["main -> upper"]);
}

#[test]
fn a_bad_model_is_refused_with_its_cause() {
    let cases = [
        ("bus.py", "def on(:\n", "bus.py: line 1"),
        ("bus.py", "def on(f): _hand_ovr(f)\n", "`_hand_ovr` is no function"),
        ("bus.py", "class A(B): pass\nclass B(A): pass\n", "go round in a circle"),
        ("typing.py", "def cast(t, v): pass\n", "part of the language"),
        ("notes.txt", "", "has no .py file"),
    ];
    for (name, text, cause) in cases {
        let folder = Folder::with(&[("app/main.py", APPLICATION), (&format!("models/{name}"), text)]);
        folder.refuses("analyze app --models models", cause);
    }
    Folder::with(&[("main.py", "")]).refuses("analyze . --models absent", "is not a folder");
}

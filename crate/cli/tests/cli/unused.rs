use expect_test::expect;

use crate::{Folder, each, shop};

fn unused(folder: &Folder, line: &str) -> String {
    let (code, list) = folder.asks(&format!("unused {line}"));
    let names = each(&list["unused"], "name");
    assert_eq!(code == 0, names.is_empty() && list["unusedClasses"] == serde_json::json!([]));
    names.replace("main.", "")
}

fn in_main(text: &str) -> String {
    unused(&Folder::with(&[("main.py", text)]), ".")
}

#[test]
fn whole_chains_are_listed() {
    let outcome = shop().pipe("", "unused .");
    assert_eq!(outcome.code, 1);
    expect![[r#"
        shop/prices.py:12: unused function shop.prices.old
        shop/prices.py:15: unused function shop.prices._older (only unused code names it: shop.prices.old)

        2 unused functions, if this is an application, entered at its scripts, commands, endpoints and tests.
    "#]]
    .assert_eq(&outcome.stdout);
    let dead =
        "def a(): b()\ndef b(): a()\nclass C:\n    def __init__(self): d()\ndef d():\n    def e(): pass\n    e()\n";
    assert_eq!(in_main(dead), "a b C.__init__ d d.e");
    assert_eq!(
        unused(&shop(), ". --entry cart"),
        "shop.prices.old shop.prices._older tests.test_prices.test_total tests.test_prices.test_label"
    );
}

#[test]
fn nothing_that_may_run_is_listed() {
    for text in [
        "import sys\nclass A:\n    def go(self): pass\ngetattr(A(), sys.argv[1])()\n",
        "def go(): pass\nglobals()[input()]()\n",
        "class A:\n    def on_x(self): pass\n    def fire(self, e): getattr(self, 'on_' + e)()\nA().fire(input())\n",
        "import registry\n@registry.add\ndef hook(): helper()\ndef helper(): pass\n",
        "import base\nclass A(base.B):\n    def _hook(self): pass\n",
        "import threading\ndef work(): pass\nthreading.Thread(target=work).start()\n",
        "class A:\n    def __len__(self): return 0\n    def write(self, s): pass\nprint(file=A())\n",
        "class A:\n    @property\n    def x(self): pass\ndef show(o, n): print(getattr(o, n))\nshow(A(), input())\n",
        "import inspect\nclass A:\n    def go(self): pass\nfor _, m in inspect.getmembers(A(), inspect.ismethod): m()\n",
        "def c(): pass\nclass A:\n    @property\n    def x(self): pass\n    @x.setter\n    def x(self, v): c()\nsetattr(A(), input(), 1)\n",
    ] {
        assert_eq!(
            in_main(&format!("{text}def dead(): pass\n")),
            if text.contains("globals") { "" } else { "dead" },
            "{text}"
        );
    }
    let other = ("other.py", "class A:\n    def a(self): pass\n    def b(self): pass\n");
    for calls in ["run(A(), input())", "run(A(), 'a')\nrun(A(), input())"] {
        let main = format!("from other import A\ndef run(thing, name): getattr(thing, name)()\n{calls}\n");
        assert_eq!(unused(&Folder::with(&[("main.py", &main), other]), "."), "", "{calls}");
    }
}

#[test]
fn a_lookup_of_data_keeps_no_method() {
    let main = "from other import A\ndef show(thing, name): print(getattr(thing, name), vars(thing))\nshow(A(), input())\nprint(dir(A()))\n";
    let other = "class A:\n    def dead(self): pass\n    @property\n    def shown(self): pass\n";
    assert_eq!(unused(&Folder::with(&[("main.py", main), ("other.py", other)]), "."), "other.A.dead");
}

#[test]
fn a_librarys_public_names_count_as_used() {
    let folder = Folder::with(&[
        ("lib/__init__.py", "from ._core import Parser\n"),
        ("lib/_core.py", "class Parser:\n    def parse(self): pass\n    def _old(self): pass\ndef hidden(): pass\n"),
        ("lib/tools.py", "def tool(): _helper()\ndef _helper(): pass\ndef _dead(): pass\n"),
        ("lib/listed.py", "__all__ = ['shown']\ndef shown(): pass\ndef unlisted(): pass\n"),
    ]);
    let private = "lib._core.Parser._old lib._core.hidden lib.listed.unlisted lib.tools._dead";
    assert_eq!(unused(&folder, "lib"), private);
    assert!(unused(&folder, "lib --as application").contains("lib.tools.tool lib.tools._helper"));
    folder.write("main.py", b"import lib\nlib.Parser()\n");
    assert!(unused(&folder, ".").contains("lib._core.Parser.parse"));
    assert_eq!(unused(&folder, ". --as library"), private);
}

#[test]
fn a_comment_or_a_pattern_silences_a_name_and_what_it_uses() {
    let text = "def a():  # callscope: used\n    b()\ndef b(): pass\n# Callscope: used, by cron\n@staticmethod\ndef c(): pass\n\
                def d(\n    x,\n):  # callscope: used\n    pass\nclass E:  # callscope: used\n    def f(self): pass\n\
                def g(): return '# no'\ndef h(): pass\n";
    assert_eq!([in_main(text), in_main(&text.replace('\n', "\r\n"))], ["g h", "g h"]);
    let folder = shop();
    folder.run("analyze . --format json -o saved.json");
    for path in [".", "saved.json"] {
        for pattern in ["old", "'o*d'", "shop.prices", "shop/prices.py", "shop/"] {
            assert_eq!(unused(&folder, &format!("{path} --ignore {pattern}")), "", "{path} {pattern}");
        }
        assert_eq!(unused(&folder, &format!("{path} --ignore '_old*'")), "shop.prices.old");
    }
}

#[test]
fn methods_that_a_library_may_call_are_kept_until_it_is_given() {
    let folder = Folder::with(&[
        (
            "app/main.py",
            "import walker\nclass A(walker.Base):\n    def visit(self): pass\n    def dead(self): pass\nA().walk()\n",
        ),
        ("site/walker.py", "class Base:\n    def walk(self): self.visit()\n"),
    ]);
    assert!(
        folder.run("unused app").stderr.contains("kept 2 functions that only code without source may call (walker)")
    );
    assert_eq!(unused(&folder, "app --lib site"), "A.dead");
}

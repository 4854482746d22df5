//! A mistake costs only the statement that it is in, and valid Python is never cleaned.

use callscope_ir::{Interner, Module, Source, lower};

fn module(text: &str) -> Module {
    let source = Source { path: "main.py".into(), module: "main".into(), is_package: false, text: text.into() };
    lower(source).link(&mut Interner::new())
}

/// Each scope that calls something, with the number of its calls.
fn callers(module: &Module) -> Vec<String> {
    let counts =
        module.scopes.iter().map(|scope| (scope, scope.instructions.iter().filter(|own| own.op.is_call()).count()));
    counts.filter(|&(_, count)| count > 0).map(|(scope, count)| format!("{} {count}", scope.qualified_name)).collect()
}

const BEFORE: &str = "QUERY = '''\nSELECT (\ndef not_code(): no()\n'''\nROWS = [\nrow,\n]\ndef before(): a()\n";
const AFTER: &str = "@decorator\ndef after():\n    \"\"\"Says so.\"\"\"\n    b()\nclass K:\n    def m(self): b()\n";

#[test]
fn what_is_half_typed_leaves_the_code_around_it() {
    let unfinished = [
        "x = (1,",
        "def f(",
        "def",
        "class C(",
        "d = {'a':",
        "x = lambda",
        "x = \\",
        "if",
        "x = f'{y",
        "x = 'abc",
        "a.",
        "def f():\n    \"\"\"Half a docstring",
        "x = '''",
        "def f():\n        x\n    y",
        "def f():\n    if 1:\n\tx\n        y",
        "try:\n    x",
        "else:\n    x",
        "from x import (",
        "x)",
        "<<<<<<< HEAD\nx\n=======\ny\n>>>>>>> other",
        "x = `y`",
    ];
    for broken in unfinished {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = [BEFORE, broken, "\n", AFTER].concat().replace('\n', line_end);
            let module = module(&text);
            let expected = ["main 1", "main.before 1", "main.after 1", "main.K.m 1"];
            assert_eq!(callers(&module), expected, "{broken:?} with {line_end:?}");
            let own = text.find("a()").unwrap()..=text.find("@decorator").unwrap();
            let first = &module.diagnostics[0];
            assert!(!first.is_note && own.contains(&(first.span.start as usize)), "{broken:?}: {first:?}");
        }
    }
}

#[test]
fn a_function_with_bad_parameters_keeps_its_body() {
    for header in ["def f(x, (y, z)):", "def f(async=1):", "async def f(x y):"] {
        assert_eq!(callers(&module(&format!("{header}\n    a()\n    b()\n"))), ["main.f 2"], "{header}");
    }
}

#[test]
fn examples_in_a_docstring_are_not_taken_for_pasted_text() {
    let valid = "def f():\n    '''\n    >>> f()\n    ```\n    %d\u{a0}\n    '''\n    a()\nb()\n";
    assert_eq!(module(valid).diagnostics, []);
    for text in [valid.to_owned(), format!("{valid}def g(:\n"), valid.replacen("\n    '''\n    a()", "\n    a()", 1)] {
        let module = module(&text);
        assert!(callers(&module)[0] == "main 1" && callers(&module)[1].starts_with("main.f"), "{text}");
    }
}

#[test]
fn code_that_a_paste_lands_in_is_kept() {
    for pasted in ["```py\nb()\n```\n", ">>> b()\n3\n"] {
        assert_eq!(callers(&module(&format!("def f():\n    a()\n{pasted}"))), ["main 1", "main.f 1"], "{pasted}");
    }
}

use callscope_ir::{Interner, MAX_CHAIN, MAX_NESTING, Module, Source, lower};

fn module_named(name: &str, is_package: bool, text: &str) -> (Module, Interner) {
    let mut interner = Interner::new();
    let source = Source { path: "main.py".into(), module: name.into(), is_package, text: text.into() };
    (lower(source).link(&mut interner), interner)
}

fn module(text: &str) -> Module {
    module_named("main", false, text).0
}

fn listing(text: &str) -> String {
    let (module, interner) = module_named("main", false, text);
    assert_eq!(module.diagnostics, []);
    module.listing(&interner)
}

#[track_caller]
fn assert_lowers_to(text: &str, lines: &[&str]) {
    let listing = listing(text);
    for line in lines {
        assert!(listing.lines().any(|found| found.trim() == *line), "no line `{line}` in:\n{listing}");
    }
}

#[test]
fn a_branch_becomes_blocks() {
    let expected = "\
main:
  b0 -> b1 b2
    fallback ready
    fallback f
    t0 = Truth ready
  b1 -> b3
    x = f
  b2 -> b3
    x = None
  b3 -> b4
  b4 ->
";
    let found = listing("if ready:\n    x = f\nelse:\n    x = None\n");
    assert_eq!(found, expected);
}

#[test]
fn names_follow_pythons_scopes() {
    let text = "
x = 1
def outer():
    x = 2
    class C:
        x = 3
        own = x
        def method(self):
            return x
    def setter():
        nonlocal x
        x = 4
    def top():
        global x
        x = 5
";
    assert_lowers_to(text, &["own = x", "return main.outer:x", "main.outer:x = 4", "main:x = 5"]);
}

#[test]
fn a_class_body_reads_the_global_until_it_binds_the_name() {
    assert_lowers_to("def f(): pass\nclass C:\n    f = f\n    g = f", &["f = main:f", "g = f"]);
}

#[test]
fn a_comprehension_keeps_its_variable_but_not_its_walrus() {
    let module = module("def f(xs):\n    return [(last := x) for x in xs]");
    let hidden: Vec<_> = module.scopes[1].variables.iter().map(|variable| variable.is_hidden).collect();
    assert_eq!(hidden, [false, false, true]);
}

#[test]
fn private_names_are_mangled() {
    assert_lowers_to("class _Box:\n    def f(self):\n        self.__lid = self.__len__", &["self._Box__lid = t0"]);
}

#[test]
fn lambdas_count_in_source_order_within_their_name() {
    let module = module("a = (lambda: 1) if (lambda: 2)() else (lambda: (lambda: 3))\ndef f(k=lambda: 4): lambda: 5");
    let mut lambdas: Vec<_> = module.scopes.iter().skip(1).map(|scope| (scope.span, &*scope.qualified_name)).collect();
    lambdas.sort();
    let names: Vec<_> = lambdas.iter().map(|(_, name)| &name["main.".len()..]).collect();
    assert_eq!(names, ["<lambda1>", "<lambda2>", "<lambda3>", "<lambda3>.<lambda1>", "f", "<lambda4>", "f.<lambda1>"]);
}

#[test]
fn relative_imports_start_from_the_package() {
    for (is_package, expected) in [(false, "a.x"), (true, "a.b.x")] {
        let (module, interner) = module_named("a.b.c", is_package, "from ..x import y");
        assert!(module.listing(&interner).contains("from ..x import y"));
        assert_eq!(module.source.absolute_name("..x"), expected);
    }
}

#[test]
fn a_swap_reads_both_sides_first() {
    assert_lowers_to("def f(a, b):\n    a, b = b, a", &["t0 = b", "t1 = a", "a = t0", "b = t1"]);
}

#[test]
fn the_newest_syntax_lowers() {
    let text = "
type Pair[T = int] = tuple[T, T]
async def f[T](a, /, *b, c=1, **d):
    try:
        async with g() as (x, y), h():
            async for [p, *q] in await r():
                yield t'{s()!r:{w()}}'
    except A, B:
        pass
    try:
        pass
    except* C as group:
        pass
    match a:
        case {'k': [1, *rest], **others} | Point(x=0, y=rest) if guard():
            del a.b, a[0]
";
    assert_lowers_to(text, &["t0 = main:g()", "t15 = yield Unknown", "del a.b"]);
}

#[test]
fn a_syntax_error_leaves_the_rest() {
    let module = module("def broken(:\n    pass\ndef whole():\n    pass\n");
    assert!(module.diagnostics[0].message.starts_with("syntax error"));
    assert!(module.scopes.iter().any(|scope| scope.qualified_name == "main.whole"));
}

#[test]
fn code_past_a_limit_is_skipped_with_the_limits_name() {
    let nested = |depth| format!("x = {}1{}", "f(".repeat(depth), ")".repeat(depth));
    let chained = |links| format!("x = a{}", ".b()".repeat(links));
    let check = move || {
        assert_eq!(module(&nested(MAX_NESTING)).diagnostics, []);
        assert_eq!(module(&chained(MAX_CHAIN)).diagnostics, []);
        assert!(module(&nested(MAX_NESTING + 1)).diagnostics[0].message.contains("200 levels"));
        for text in [chained(100_000), "a+".repeat(100_000), "not ".repeat(100_000), "lambda a, b: ".repeat(100_000)] {
            assert!(module(&text).diagnostics[0].message.contains("1000 links"));
        }
    };
    std::thread::Builder::new().stack_size(32 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn a_large_table_of_data_has_one_container_for_each_level() {
    let table = |last: &str| format!("rows = {{{} 0: [{last}]}}", "'key': [('a', -1.5)], ".repeat(500));
    assert_eq!(module(&table("None")).scopes[Module::BODY].instructions.len(), 4);
    assert!(module(&table("print")).scopes[Module::BODY].instructions.len() > 1000);
}

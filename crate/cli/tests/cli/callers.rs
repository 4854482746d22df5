use expect_test::expect;

use crate::{Folder, each, shop};

#[test]
fn a_tree_has_source_lines_and_says_where_it_stops() {
    let folder = shop();
    expect![[r#"
        shop.prices.tax  (shop/prices.py:3)
        ├─ shop.cli.run
        │    shop/cli.py:4  print(prices.tax(1))
        ├─ shop.prices.total
        │  │ shop/prices.py:7  return sum(xs) + tax(sum(xs))
        │  ├─ shop.web.cart  (+1 caller)
        │  │    shop/web.py:7  return total([1])
        │  └─ tests.test_prices.test_total
        │       tests/test_prices.py:4  assert total([]) == 0
        └─ shop.prices._older
           │ shop/prices.py:16  return tax(x)
           └─ shop.prices.old
                shop/prices.py:13  return _older(x)

        shop.prices.tax has 3 direct callers, and 3 further away.
        By fusion (full).
    "#]]
    .assert_eq(&folder.run("callers . tax").stdout);
    expect![[r#"
        shop.web.cart  (shop/web.py:5)
        └─ shop.prices.total
           │ shop/web.py:7  return total([1])
           └─ shop.prices.tax
                shop/prices.py:7  return sum(xs) + tax(sum(xs))

        shop.web.cart has 1 direct callee, and 1 further away.
        By fusion (full).
    "#]]
    .assert_eq(&folder.run("callees . cart --depth all --hide builtins").stdout);
    assert_eq!(
        each(&folder.json("callees . total --depth 1")["rows"], "name"),
        "shop.prices.total <builtin>.sum shop.prices.tax"
    );
    folder.refuses("callers . taxx", "near names: shop.prices.tax");
    folder.refuses("callers . tax --depth deep", "whole number");
}

#[test]
fn entries_are_the_endpoints_commands_and_tests_that_lead_there() {
    let folder = shop();
    expect![[r#"
        1 command
          shop.cli.run  (shop/cli.py:3)
            → shop.prices.tax
        1 endpoint
          shop.web.cart  (shop/web.py:5)
            → shop.prices.total → shop.prices.tax
        1 test
          tests.test_prices.test_total  (tests/test_prices.py:3)
            → shop.prices.total → shop.prices.tax

        3 entry points lead to shop.prices.tax.
        By fusion (full).
    "#]]
    .assert_eq(&folder.run("callers . tax --entries").stdout);
    assert!(folder.run("callers . _older --entries").stdout.starts_with("No chain from an entry point"));
}

#[test]
fn recursion_ends_and_unresolved_calls_are_shown() {
    let folder = Folder::with(&[("main.py", "def ping(x):\n    x.pong()\n    pong()\ndef pong(): ping(input())\n")]);
    let tree = folder.json("callees . ping --depth all --hide builtins -a pycg");
    assert_eq!(each(&tree["rows"], "name"), "main.ping main.pong main.ping");
    assert_eq!(
        (&tree["rows"][2]["repeated"], each(&tree["rows"][0]["unresolved"], "text")),
        (&true.into(), "x.pong()".into())
    );
    assert_eq!(each(&folder.json("callers . pong -a pycg")["rows"][0]["unresolved"], "text"), "x.pong()");
}

#[test]
fn reading_a_property_does_not_reach_what_its_setter_calls() {
    let class = "def load(): pass\ndef check(): pass\nclass Box:\n    @property\n    def size(self): return load()\n\
                 \x20   @size.setter\n    def size(self, n): check()\ndef read(): return Box().size\nread()\n";
    let folder = Folder::with(&[("main.py", class)]);
    assert_eq!(each(&folder.asks("unused .").1["unused"], "name"), "main.check");
    let (code, answer) = folder.asks("reach . --entry main --to check");
    assert_eq!((code, &answer["certain"]), (1, &true.into()));

    folder.write("main.py", format!("{class}def write(): Box().size = 1\nwrite()\n").as_bytes());
    folder.run("analyze . --format json -o saved.json");
    for path in [".", "saved.json"] {
        let reaches = |from, to| folder.asks(&format!("reach {path} --from {from} --to {to}")).0 == 0;
        assert_eq!([reaches("read", "load"), reaches("read", "check"), reaches("write", "check")], [true, false, true]);
        assert_eq!(
            each(&folder.json(&format!("callers {path} check"))["rows"], "name"),
            "main.check main.Box.size main.write"
        );
        assert_eq!(folder.asks(&format!("unused {path}")).0, 0);
    }
}

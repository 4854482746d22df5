use expect_test::expect;

use crate::{Folder, each, shop};

#[test]
fn focus_depth_and_hiding_cut_a_graph_down() {
    let folder = shop();
    let nodes =
        |options: &str| each(&folder.json(&format!("analyze . {options}"))["nodes"], "name").replace("shop.", "");
    assert_eq!(
        nodes("--focus total --depth 1"),
        "<builtin>.sum prices.tax prices.total web.cart tests.test_prices.test_total"
    );
    assert_eq!(nodes("--focus cart --hide builtins"), "prices.tax prices.total web.cart");
    assert_eq!(nodes("--focus shop.cli --depth 0"), "cli cli.run");
    assert!(nodes("--hide builtins").contains("flask") && !nodes("--hide libraries").contains("flask"));
    folder.refuses("analyze . --focus totl", "near names: shop.prices.total");
}

#[test]
fn a_group_is_one_node() {
    let folder = shop();
    expect![[r#"
        flowchart LR
          %% fusion (full)
          classDef library stroke-dasharray: 4 3
          n0["shop"]
          n1["shop.cli"]
          n2["shop.prices"]
          n3["shop.web"]
          n4["tests.test_prices"]
          n1 -->|1| n2
          n3 -->|2| n2
          n4 -->|2| n2
    "#]]
    .assert_eq(&folder.run("analyze . --group module --hide builtins,libraries --format mermaid").stdout);
    let text = "class A:\n    def f(self): self.g()\n    def g(self): h(); h()\ndef h(): pass\nA().f()\n";
    expect![[r#"
        main  (main.py:1)
          → main.A  1 call

        main.A  (main.py:1)
          → main  2 calls

        fusion (full): 2 nodes, 2 edges, 0 unresolved calls
    "#]]
    .assert_eq(&folder.pipe(text, "analyze - --group class").stdout);
}

#[test]
fn mermaids_limit_is_named_with_the_ways_around_it() {
    let chain = |edges: usize| {
        String::from_iter((0..edges).map(|at| format!("def f{at}(): f{}()\n", at + 1)))
            + &format!("def f{edges}(): pass\n")
    };
    let folder = Folder::with(&[]);
    assert_eq!(folder.pipe(&chain(500), "analyze - --format mermaid").stderr, "");
    let warned = folder.pipe(&chain(501), "analyze - --format mermaid");
    assert!(["500 edges", "--focus", "--depth", "--group", "--hide"].iter().all(|words| warned.stderr.contains(words)));
    assert_eq!((warned.code, warned.stdout.matches("-->").count()), (0, 501));
    assert_eq!(folder.pipe(&chain(501), "analyze - --format mermaid --focus f7").stderr, "");
}

#[test]
fn graphml_keeps_names_as_text() {
    let folder = Folder::with(&[("a&b.py", "(lambda: len([]))()\n")]);
    expect![[r#"
        <?xml version="1.0" encoding="UTF-8"?>
        <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
          <key id="algorithm" for="graph" attr.name="algorithm" attr.type="string"/>
          <key id="finished" for="graph" attr.name="finished" attr.type="boolean"/>
          <key id="label" for="node" attr.name="label" attr.type="string"/>
          <key id="kind" for="node" attr.name="kind" attr.type="string"/>
          <key id="module" for="node" attr.name="module" attr.type="string"/>
          <key id="file" for="node" attr.name="file" attr.type="string"/>
          <key id="line" for="node" attr.name="line" attr.type="int"/>
          <key id="basis" for="edge" attr.name="basis" attr.type="string"/>
          <key id="calls" for="edge" attr.name="calls" attr.type="int"/>
          <graph edgedefault="directed">
            <data key="algorithm">fusion (full)</data><data key="finished">true</data>
            <node id="&lt;builtin&gt;.len"><data key="label">&lt;builtin&gt;.len</data><data key="kind">builtin</data></node>
            <node id="a&amp;b"><data key="label">a&amp;b</data><data key="kind">module</data><data key="module">a&amp;b</data><data key="file">a&amp;b.py</data><data key="line">1</data></node>
            <node id="a&amp;b.&lt;lambda1&gt;"><data key="label">a&amp;b.&lt;lambda1&gt;</data><data key="kind">function</data><data key="module">a&amp;b</data><data key="file">a&amp;b.py</data><data key="line">1</data></node>
            <edge source="a&amp;b" target="a&amp;b.&lt;lambda1&gt;"><data key="basis">flow</data><data key="calls">1</data></edge>
            <edge source="a&amp;b.&lt;lambda1&gt;" target="&lt;builtin&gt;.len"><data key="basis">flow</data><data key="calls">1</data></edge>
          </graph>
        </graphml>
    "#]].assert_eq(&folder.run("analyze . --format graphml").stdout);
}

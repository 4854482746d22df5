"""Run by wheel.test.js, in the folder that it has laid out, by a Python that has the wheel."""

import json
import unittest
from pathlib import Path

import callscope
import nbclient
import nbformat
import networkx


class Module(unittest.TestCase):
    def test_a_graph_answers_questions(self):
        graph = callscope.analyse(Path("shop"))
        self.assertEqual(graph.callers("tax", depth=None), ["shop.cart.total", "shop.main"])
        self.assertEqual(graph.callees("total"), ["shop.cart.tax"])
        self.assertEqual(graph.reach("tax", start="shop.main").chain, ["shop.main", "shop.cart.total", "shop.cart.tax"])
        self.assertEqual(
            [graph.unused(), graph.unused(ignore="old"), graph.unused(kind="library")], [["shop.cart.old"], [], []]
        )
        answer = graph.reach("old", start=["total"])
        self.assertEqual([bool(answer), answer.certain], [False, True])

    def test_code_is_text_whatever_its_coding_line_says(self):
        graph = callscope.analyse(code={"a/b.py": "# coding: latin-1\r\ndef é(): pass\r\né()\r\n"}, algorithm="cha")
        self.assertEqual(graph.edges, [("a.b", "a.b.é")])

    def test_it_is_saved_loaded_and_handed_to_networkx(self):
        callscope.analyse("shop").save("saved.json")
        graph = callscope.load("saved.json").to_networkx()
        self.assertEqual(networkx.shortest_path(graph, "shop.main", "shop.cart.tax")[1], "shop.cart.total")
        self.assertEqual(
            graph.nodes["shop.cart.tax"], {"kind": "function", "module": "shop.cart", "file": "shop/cart.py", "line": 2}
        )

    def test_a_score_lists_its_edges(self):
        score = callscope.score(code="def f(): pass\ndef g(): pass\nf()", truth={"main": {"main.f", "main.g"}})
        self.assertEqual(score, callscope.Score(1.0, 0.5, [("main", "main.f")], [], [("main", "main.g")]))

    def test_faults_are_errors_and_doubts_are_warnings(self):
        for action, cause in [
            (lambda: callscope.analyse("absent"), "cannot read"),
            (lambda: callscope.analyse("shop", algorithm="best"), "possible values"),
            (lambda: callscope.analyse("shop").callers("-taxx"), "near names"),
            (lambda: callscope.analyse(code={"../a.py": ""}), "not a relative path"),
        ]:
            self.assertRaisesRegex(callscope.CallscopeError, cause, action)
        self.assertRaisesRegex(TypeError, "code=", callscope.analyse, "def f(): pass\n")
        self.assertWarns(callscope.CallscopeWarning, callscope.analyse, code="def f(:\n")
        Path("one.py").write_text("def f(): pass\n")
        graph = callscope.analyse("one.py")
        Path("one.py").write_text("def g(): pass\n")
        self.assertWarnsRegex(callscope.CallscopeWarning, "one.py .changed", graph.callers, "f")

    def test_a_notebook_gets_html(self):
        cells = [
            "import callscope\ncallscope.analyse('shop')",
            "%%callscope cha pycg\ndef f(): 1 / 0\nf()",
            "%load_ext callscope",
        ]
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        nbclient.NotebookClient(notebook, kernel_name="python3").execute()
        outputs = [cell.outputs[0].data["text/html"] for cell in notebook.cells[:2]]
        self.assertTrue(all("<call-scope" in html for html in outputs))
        Path("outputs.json").write_text(json.dumps(outputs))

"""The live element in Jupyter, and the `%%callscope` cell."""

from __future__ import annotations

import tokenize
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

SCRIPT = Path(__file__).with_name("element.js")
NOT_BUILT = (
    "This Callscope was built without the element that draws graphs. "
    "Install a released wheel, or build it again where Node is installed."
)
# A frame keeps the notebook's keys and styles apart from the element's, and follows the element's height.
PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Callscope</title><body style="margin:0">{element}
<script>new ResizeObserver(() => frameElement && (frameElement.style.height = document.body.offsetHeight + 32 + "px"))
.observe(document.body)</script><script type="module">{script}</script>"""


@dataclass(frozen=True, repr=False)
class Element:
    """Each output holds the whole script, so that it works wherever the notebook is opened."""

    files: dict[str, str]
    algorithms: list[str]
    language: str | None = None
    remark: str = ""

    def __repr__(self) -> str:
        return f"<Callscope on {', '.join(self.files)}>"

    def _repr_html_(self) -> str:
        if not SCRIPT.is_file():
            return f"<p>{escape(NOT_BUILT)}</p>"
        chosen = {"algorithms": " ".join(self.algorithms), "language": self.language}
        attributes = "".join(f' {name}="{escape(value)}"' for name, value in chosen.items() if value)
        blocks = "".join(f'<pre data-file="{escape(path)}">\n{escape(text)}</pre>' for path, text in self.files.items())
        page = PAGE.format(element=f"<call-scope{attributes}>{blocks}</call-scope>", script=SCRIPT.read_text("utf-8"))
        page = page.replace("&", "&amp;").replace('"', "&quot;")
        frame = f'<iframe title="Callscope" style="width:100%;height:40em;border:0" srcdoc="{page}"></iframe>'
        return f"<p>{escape(self.remark)}</p>{frame}" if self.remark else frame


def read_files(paths: list[str], home: Path) -> dict[str, str]:
    """From the nearest folder, from `home` upwards, that has them all. Empty if none has."""
    for root in (home, *home.parents):
        if all(
            ".." not in Path(path).parts and not Path(path).is_absolute() and (root / path).is_file() for path in paths
        ):
            return {path: read_text(root / path) for path in paths}
    return {}


def read_text(path: Path) -> str:
    with tokenize.open(path) as file:
        return file.read()


def callscope(line: str, cell: str) -> Element:
    """Shows the call graphs of this cell's code, without running it. Name algorithms to see only those.

    %%callscope pycg fusion
    """
    return Element({"main.py": cell}, line.replace(",", " ").split())


def load_ipython_extension(shell: Any) -> None:
    """What `%load_ext callscope` calls."""
    shell.register_magic_function(callscope, "cell")

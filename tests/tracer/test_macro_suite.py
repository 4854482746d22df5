"""The macro suite's command, on a tiny release in a folder that stands in for the package index."""

import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import textwrap

import macro_suite
import pytest

MANIFEST = macro_suite.REPOSITORY / "macro-suite" / "manifest.json"
RELEASE = {
    "pyproject.toml": """
        [build-system]
        requires = []
        build-backend = "backend"
        backend-path = ["."]
    """,
    "backend.py": """
        import pathlib
        def prepare_metadata_for_build_wheel(folder, config_settings=None):
            info = pathlib.Path(folder, "abacus-1.0.dist-info")
            info.mkdir()
            (info / "METADATA").write_text("Metadata-Version: 2.1\\nName: abacus\\nVersion: 1.0\\n")
            return info.name
    """,
    "src/abacus/__init__.py": """
        import contextlib
        def carry(): return 1
        @contextlib.contextmanager
        def cleared(): yield
        def add(report):
            with cleared():
                report(carry())
        def subtract(): return carry()
    """,
    "src/abacus/unloaded.py": "def spare(): pass",
    "src/abacus/tests/__init__.py": "",
    "src/abacus/tests/test_add.py": """
        import unittest, abacus
        class Add(unittest.TestCase):
            def test_add(self): abacus.add(lambda total: self.assertEqual(total, 1))
    """,
    "src/abacus/tests/test_broken.py": "raise RuntimeError('out of beads')",
}


class Workshop:
    """An index with one release, a manifest that pins it, and the folder that the suite goes to."""

    def __init__(self, folder):
        self.index, self.out, self.manifest = folder / "index", folder / "out", folder / "manifest.json"
        self.truth = folder / "truths" / "abacus.json"
        self.index.mkdir()
        archive = self.index / "abacus-1.0.tar.gz"
        with tarfile.open(archive, "w:gz") as tar:
            for name, text in RELEASE.items():
                data = textwrap.dedent(text).encode()
                member = tarfile.TarInfo(f"abacus-1.0/{name}")
                member.size = len(data)
                tar.addfile(member, io.BytesIO(data))
        self.entry = {
            "name": "abacus",
            "version": "1.0",
            "sha256": hashlib.sha256(archive.read_bytes()).hexdigest(),
            "about": "It adds.",
            "copy": {"src/abacus": "abacus"},
            "omit": ["src/abacus/tests/test_broken.py"],
            "tests": "abacus/tests",
            "run": ["-m", "unittest"],
        }

    def run(self, *arguments, **changes):
        self.manifest.write_text(json.dumps({"packages": [{**self.entry, **changes}]}))
        command = [sys.executable, macro_suite.__file__, "--manifest", self.manifest, "--out", self.out, *arguments]
        offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": self.index.as_uri(), "PIP_NO_CACHE_DIR": "1"}
        return subprocess.run(command, env={**os.environ, **offline}, capture_output=True, text=True, check=False)

    def skip_download(self):
        shutil.copytree(self.index, self.out / ".downloads")

    def read(self, name):
        return json.loads((self.out / name).read_text())

    def files(self):
        return {
            path.relative_to(self.out).as_posix(): path.read_bytes() for path in self.out.rglob("*") if path.is_file()
        }


@pytest.fixture
def workshop(tmp_path):
    return Workshop(tmp_path)


@pytest.fixture
def recorded(workshop):
    workshop.skip_download()
    assert workshop.run("--record").returncode == 0
    return workshop


def refusal(done):
    assert done.returncode == 2
    return done.stderr


def test_one_command_downloads_records_and_lays_out(workshop):
    done = workshop.run("--record")
    assert done.returncode == 0, done.stderr
    assert "abacus 1.0: 1 edges, 1 optional, 3 of 5 functions ran" in done.stdout
    assert workshop.read("suite.json") == {"callees": "project"}
    assert workshop.read("abacus/callgraph.json") == {"abacus.add": ["abacus.carry"]}
    assert workshop.read("abacus/optional.json") == {"abacus.add": ["abacus.cleared"]}
    assert workshop.read("abacus/judged.json") == {
        "callers": ["abacus", "abacus.add", "abacus.carry", "abacus.cleared"],
        "callees": ["abacus.add", "abacus.carry", "abacus.cleared", "abacus.subtract", "abacus.unloaded.spare"],
    }
    sources = {name for name in workshop.files() if name.endswith((".py", ".pyc"))}
    assert sources == {
        f"abacus/abacus/{name}.py" for name in ("__init__", "unloaded", "tests/__init__", "tests/test_add")
    }


def test_laying_out_again_needs_neither_the_index_nor_a_run(recorded):
    before = recorded.files()
    shutil.rmtree(recorded.index)
    (recorded.out / "abacus" / "abacus" / "stale.py").touch()
    assert recorded.run(run=["-m", "absent"]).returncode == 0
    assert recorded.files() == before


def test_a_release_with_another_hash_is_refused(workshop):
    workshop.skip_download()
    assert "DO NOT MATCH THE HASHES" in refusal(workshop.run("--record", sha256="0" * 64))
    assert not (workshop.out / "abacus").exists()


def test_failing_tests_leave_the_truth_and_the_case_as_they_were(recorded):
    before = recorded.files(), recorded.truth.read_bytes()
    assert "out of beads" in refusal(recorded.run("--record", omit=[]))
    assert (recorded.files(), recorded.truth.read_bytes()) == before


def test_a_truth_must_be_of_the_pinned_release(recorded):
    recorded.truth.write_text(json.dumps({**json.loads(recorded.truth.read_text()), "sha256": "0" * 64}))
    assert "another release" in refusal(recorded.run())
    recorded.truth.unlink()
    assert "record it with --record" in refusal(recorded.run())


def test_a_folder_of_the_users_is_not_replaced(workshop):
    notes = workshop.out / "abacus" / "notes.txt"
    notes.parent.mkdir(parents=True)
    notes.write_text("mine")
    assert "is not a case of this suite" in refusal(workshop.run())
    assert notes.read_text() == "mine"


def test_a_held_out_package_is_laid_out_only_on_request(recorded):
    assert "add --held-out" in refusal(recorded.run("abacus", held_out=True))
    assert "no such packages" in refusal(recorded.run(held_out=True))
    assert recorded.run("--held-out", held_out=True).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "changes", "message"),
    [
        (["slide-rule"], {}, "choose from abacus"),
        ([], {"colour": "red"}, "is not a manifest"),
        ([], {"omit": ["docs"]}, "has no docs"),
        (["--record"], {"run": ["-m", "platform"]}, "made no call inside abacus/"),
    ],
)
def test_a_mistake_is_named(workshop, arguments, changes, message):
    workshop.skip_download()
    assert message in refusal(workshop.run(*arguments, **changes))


@pytest.mark.parametrize("package", macro_suite.read_manifest(MANIFEST), ids=lambda package: package.name)
def test_a_stored_truth_is_of_its_release_and_holds_only_judged_edges(package):
    truth = macro_suite.read_truth(package, MANIFEST.parent / "truths" / f"{package.name}.json")
    assert truth["edges"]
    for graph in (truth["edges"], truth["optional"]):
        assert set(graph) <= set(truth["executed"])
        assert {callee for callees in graph.values() for callee in callees} <= set(truth["functions"])

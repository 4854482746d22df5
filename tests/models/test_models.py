"""Each model has the names and the parameters of what it stands for."""

import ast
import builtins
import importlib
import importlib.util
import inspect
import sys
from pathlib import Path

import django
import pytest
from django.conf import settings

MODELS = Path(__file__).parents[2] / "crate/semantics/models"
POSITIONAL = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
MISSING = object()

# The Python that brought each of these.
SINCE = {"asyncio.TaskGroup": (3, 11), "itertools.batched": (3, 12)}

settings.configure()
django.setup()


def is_public(name):
    return not name.startswith("_")


def parameter_faults(name, model, real, has_receiver):
    try:
        parameters = list(inspect.signature(real).parameters.values())
    except (TypeError, ValueError):
        return  # compiled, with no signature
    by_name = {parameter.name: parameter for parameter in parameters}
    kinds = {parameter.kind for parameter in parameters}
    positions = [parameter.name for parameter in parameters if parameter.kind in POSITIONAL]
    own = [argument.arg for argument in model.args.posonlyargs + model.args.args][has_receiver:]
    named = [argument.arg for argument in model.args.args + model.args.kwonlyargs]
    for position, parameter in enumerate(own):
        real_name = positions[position] if position < len(positions) else None
        if real_name is None:
            is_taken = inspect.Parameter.VAR_POSITIONAL in kinds or parameter in by_name
            if not is_taken and inspect.Parameter.VAR_KEYWORD not in kinds:
                yield f"{name} has no parameter {parameter}"
        elif parameter in named and parameter != real_name and by_name[real_name].kind != POSITIONAL[0]:
            yield f"{name}: {parameter} is called {real_name}"
    for argument in model.args.kwonlyargs:
        if argument.arg not in by_name and inspect.Parameter.VAR_KEYWORD not in kinds:
            yield f"{name} has no keyword {argument.arg}"


def faults(prefix, statements, owner):
    for node in statements:
        if not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            continue
        name, is_method = f"{prefix}.{node.name}", inspect.isclass(owner)
        if node.name == "__init__" and is_method:
            yield from parameter_faults(prefix, node, owner, True)
        if not is_public(node.name) or sys.version_info < SINCE.get(name, ()):
            continue
        # A mark is made when it is asked for.
        real = getattr(pytest.mark if owner is pytest.MarkGenerator else owner, node.name, MISSING)
        if real is MISSING:
            yield f"there is no {name}"
        elif isinstance(node, ast.ClassDef):
            yield from faults(name, node.body, real)
        else:
            marks = {decorator.id for decorator in node.decorator_list if isinstance(decorator, ast.Name)}
            is_bound = is_method and "staticmethod" not in marks
            # Read from its class, a plain method still has its receiver.
            if "property" not in marks:
                yield from parameter_faults(name, node, real, is_bound and hasattr(real, "__self__"))


@pytest.mark.parametrize("path", sorted(MODELS.rglob("*.py")), ids=lambda path: str(path.relative_to(MODELS)))
def test_a_model_fits_its_module(path):
    parts = [part for part in path.relative_to(MODELS).with_suffix("").parts if part != "__init__"]
    if parts[0] == "torch" and not importlib.util.find_spec("torch"):
        pytest.skip("PyTorch is too large to install for this")
    name = ".".join(parts)
    module = builtins if parts[0] == "builtins" else pytest.mark if name == "pytest.mark" else None
    module = module or importlib.import_module(name)
    found = list(faults(name, ast.parse(path.read_text()).body, module))
    assert not found, "\n".join(found)


def test_a_wrong_name_is_found():
    model = ast.parse("def sub(pattern, replacement): pass\ndef no_such(): pass\ndef escape(pattern, more): pass")
    assert list(faults("re", model.body, importlib.import_module("re"))) == [
        "re.sub: replacement is called repl",
        "there is no re.no_such",
        "re.escape has no parameter more",
    ]

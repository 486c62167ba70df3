"""The wheel as it is installed, and the truth of its stub."""

import ast
import importlib.metadata
import inspect
import re
import sys
from pathlib import Path

import periapse
from periapse import _engine

FOLDER = Path(periapse.__file__).parent


def test_it_is_installed_and_typed():
    assert FOLDER.is_relative_to(sys.prefix)
    assert (FOLDER / "py.typed").exists()
    assert periapse.__version__ == importlib.metadata.version("periapse")


def declared(body):
    """Each name of a stub, with its parameters, or with its members if it is a class."""
    names = {}
    for node in body:
        if isinstance(node, ast.ClassDef):
            names[node.name] = declared(node.body)
        elif isinstance(node, ast.FunctionDef):
            names[node.name] = [argument.arg for argument in node.args.args]
        elif isinstance(node, ast.AnnAssign):
            names[node.target.id] = None
    return names


def bound(owner):
    """The same of the extension. pybind11 has signatures only in its docstrings."""
    names = {}
    for name, value in vars(owner).items():
        if name.startswith("_") and name != "__init__":
            continue
        if inspect.isclass(value):
            names[name] = bound(value)
        elif isinstance(value, str | float):
            names[name] = None
        elif (signature := getattr(owner, name).__doc__).startswith(f"{name}("):
            names[name] = re.findall(r"(?:\(|, )(\w+): ", signature)
    return names


def test_the_stub_has_the_names_and_parameters_of_the_extension():
    assert declared(ast.parse((FOLDER / "_engine.pyi").read_text()).body) == bound(_engine)

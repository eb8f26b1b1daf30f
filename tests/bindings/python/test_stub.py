"""The stub has the module's names and parameters. mypy's stubtest cannot read nanobind's."""

import ast
from pathlib import Path

from oneof import _native


def parameters(function):
    given = function.args
    positional = [one.arg for one in given.posonlyargs + given.args]
    return positional, [one.arg for one in given.kwonlyargs], given.kwarg is not None


def compare(declarations, actual):
    kinds = ast.FunctionDef, ast.ClassDef
    declared = {node.name: node for node in declarations if isinstance(node, kinds)}
    public = {name for name in declared if not name.startswith("_")}
    assert public == {name for name in dir(actual) if not name.startswith("_")}
    for name in public:
        node, value = declared[name], getattr(actual, name)
        if isinstance(node, ast.ClassDef):
            compare(node.body, value)
        elif any(decorator.id == "property" for decorator in node.decorator_list):
            assert isinstance(value, property), name
        else:
            [signature] = ast.parse(f"def {value.__doc__}: ...").body
            assert parameters(node) == parameters(signature), name


def test_the_stub_matches_the_module():
    compare(ast.parse(Path(_native.__file__).with_name("_native.pyi").read_text()).body, _native)

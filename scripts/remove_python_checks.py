#!/usr/bin/python3 -B
"""Removes each check of the Python verifier, and each field that it hashes, one at a time, and
shows that some test then fails. It needs pytest, and the program in build/ or ONEOF_BINARY.
Arguments such as `vole.py` or `cli.py:check_group` limit it to those files or functions of the
verifier, and PYTEST_ADDOPTS can limit the tests.

It loads a copy of the verifier in which a switch picks what to leave out. One run of the tests
shows which of them to run again for each removal, and fills the caches of the slow functions.
"""

import ast
import importlib.util
import multiprocessing
import os
import signal
import sys
import time
import traceback
from collections import defaultdict
from dataclasses import dataclass, field
from importlib.machinery import SourceFileLoader
from itertools import pairwise
from pathlib import Path
from types import CodeType
from typing import Any

import pytest

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "verifier" / "oneof_verify"
TESTS = [
    str(ROOT / f"tests/interop/test_{name}.py")
    for name in (
        "vectors",
        "forms",
        "vole",
        "letters",
        "history",
        "defaults",
        "saved_files",
        "rosters",
        "ssh_rings",
        "bundles",
    )
]
TOO_SLOW = "test_no_field_can_be_changed"

# Calls that are made only to refuse. `dumps` refuses half a surrogate pair.
REFUSING = ("require", "expect", "has_only", "check_", "verify_", "error", "dumps")
# Keywords that make a parser stricter.
STRICTER = (
    "object_pairs_hook",
    "parse_int",
    "parse_float",
    "parse_constant",
    "required",
    "choices",
)
# Functions in which `+` joins bytes that are hashed. It does in the arguments of `hash` too.
JOINING = ("hash", "header", "body", "__bytes__", "dates")
# How the names end of the functions that list a proof's parts.
LAYOUT = "_layout"
# These use a layout to cut a binary proof into parts, which is no check.
CUTTING = ("cut_proof", "take_proof")


@dataclass(eq=False)
class Removal:
    file: str
    function: str
    line: int
    text: str
    is_field: bool
    reached_by: set[pytest.Item] = field(default_factory=set)
    callers: set[CodeType] = field(default_factory=set)
    """The functions that were running when it was first reached."""


def running() -> list[CodeType]:
    return [frame.f_code for frame, _ in traceback.walk_stack(sys._getframe())]


def clear_caches_of(functions: set[CodeType]) -> None:
    for name, module in list(sys.modules.items()):
        if name.startswith(PACKAGE.name):
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and value.__wrapped__.__code__ in functions:
                    value.cache_clear()


def name_of(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


class AddSwitches(ast.NodeTransformer):
    def __init__(self, file: str, removals: list[Removal]) -> None:
        self.file, self.removals = file, removals
        self.function, self.in_if = "", False

    def removed(self, node: ast.expr | ast.stmt, text: str = "") -> ast.expr:
        is_field = text.startswith("field ")
        text = text or ast.unparse(node)
        self.removals.append(Removal(self.file, self.function, node.lineno, text, is_field))
        return ast.Call(ast.Name("removed", ast.Load()), [ast.Constant(len(self.removals) - 1)], [])

    def switch(self, node: ast.expr, instead: bool | bytes | None, text: str = "") -> ast.expr:
        removed = self.removed(node, text)
        return ast.IfExp(removed, ast.Constant(instead), self.visit(node))

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.function = node.name
        return self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        if isinstance(node.value, ast.Call) and name_of(node.value).startswith(REFUSING):
            return ast.Expr(self.switch(node.value, None))
        return self.generic_visit(node)

    def visit_Raise(self, node: ast.Raise) -> ast.AST:
        return ast.If(self.removed(node), [ast.Pass()], [node])

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if name_of(node) == "check_scope":
            return ast.IfExp(self.removed(node), node.args[0], node)
        if name_of(node) == "at_most":
            unlimited = ast.Call(ast.Attribute(node.args[1], "items", ast.Load()), [], [])
            return ast.IfExp(self.removed(node), unlimited, node)
        if name_of(node) == "hash":
            node.args[-1] = self.joined(node.args[-1])
            return node
        return self.generic_visit(node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        return self.joined(node) if self.function in JOINING else self.generic_visit(node)

    def joined(self, node: ast.expr) -> ast.expr:
        """Each part of `a + b + c` is a field."""
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            return ast.BinOp(self.joined(node.left), node.op, self.joined(node.right))
        return self.switch(node, b"", f"field {ast.unparse(node)}")

    def visit_keyword(self, node: ast.keyword) -> ast.AST:
        if node.arg in STRICTER:
            return ast.keyword(node.arg, self.switch(node.value, None, ast.unparse(node)))
        return self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST:
        self.in_if = True
        node.test = self.visit(node.test)
        self.in_if = False
        node.body, node.orelse = ([*map(self.visit, part)] for part in (node.body, node.orelse))
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        """An `if` lists reasons to refuse with `or`. Elsewhere, `and` lists what must hold."""
        if isinstance(node.op, ast.Or if self.in_if else ast.And):
            return ast.BoolOp(node.op, [self.switch(part, not self.in_if) for part in node.values])
        return self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """Each link of `a <= b <= c` is a check."""
        if len(node.ops) == 1:
            return self.generic_visit(node)
        pairs = zip(node.ops, pairwise([node.left, *node.comparators]), strict=True)
        links = [ast.copy_location(ast.Compare(a, [op], [b]), node) for op, (a, b) in pairs]
        return self.visit_BoolOp(ast.BoolOp(ast.And(), [*links]))

    def visit_List(self, node: ast.List) -> ast.AST:
        """Each row of the table of a proof's parts is a check."""
        if not self.function.endswith(LAYOUT):
            return self.generic_visit(node)
        load = ast.Load()
        rows = [
            ast.IfExp(self.removed(row), ast.List([], load), ast.List([row], load))
            for row in node.elts
        ]
        return ast.List([ast.Starred(row, load) for row in rows], load)

    def visit_Dict(self, node: ast.Dict) -> ast.AST:
        """Only the fields of transcripts have strings as keys."""
        for at, (key, value) in enumerate(zip(node.keys, node.values, strict=True)):
            if isinstance(key, ast.Constant) and isinstance(key.value, str):
                removed = self.removed(key, f"field {key.value}: {ast.unparse(value)}")
                node.keys[at] = None
                node.values[at] = ast.IfExp(removed, ast.Dict([], []), ast.Dict([key], [value]))
        return node


class Plugin:
    """Takes the place of pytest's loop over the tests."""

    def __init__(self, places: list[str]) -> None:
        self.places = places
        self.files = {place.partition(":")[0] for place in places}
        self.tried: list[Removal] = []
        self.removals: list[Removal] = []
        self.chosen: Removal | None = None
        self.test: pytest.Item
        self.seconds: dict[pytest.Item, float] = {}
        self.refused_in: dict[tuple[str, str], set[pytest.Item]] = defaultdict(set)
        self.missed = 0

    def removed(self, number: int) -> bool:
        removal = self.removals[number]
        if removal.function.endswith(LAYOUT) and sys._getframe(2).f_code.co_name in CUTTING:
            return False
        if not removal.reached_by:
            removal.callers.update(running())
        removal.reached_by.add(self.test)
        return removal is self.chosen

    def note_refusal(self) -> None:
        for code in running():
            self.refused_in[Path(code.co_filename).name, code.co_name].add(self.test)

    def find_spec(self, name: str, *_: object) -> Any:
        """Makes `import` give the copy with the switches."""
        package, _dot, module = name.partition(".")
        if package != PACKAGE.name or f"{module}.py" not in self.files:
            return None
        path = PACKAGE / f"{module}.py"
        tree = AddSwitches(path.name, self.removals).visit(ast.parse(path.read_text()))
        code = compile(ast.fix_missing_locations(tree), path, "exec")
        removed = self.removed

        class Loader(SourceFileLoader):
            def exec_module(self, module: Any) -> None:
                module.removed = removed
                exec(code, vars(module))

        return importlib.util.spec_from_loader(name, Loader(name, str(path)))

    def passes(self, test: pytest.Item) -> bool:
        self.test, failed_before = test, test.session.testsfailed
        test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
        return test.session.testsfailed == failed_before

    def failure_without(self, removal: Removal | None, test: pytest.Item) -> str | None:
        """In a process of its own, so that nothing wrong stays in the caches."""
        if (child := os.fork()) == 0:
            self.chosen = removal
            if removal:
                clear_caches_of(removal.callers)
            # Processor time, so that a busy machine is not taken for a hang.
            signal.setitimer(signal.ITIMER_PROF, 30)
            os._exit(0 if self.passes(test) else 1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        return {0: None, 1: test.name, -signal.SIGPROF: f"a hang in {test.name}"}[status]

    def tests_for(self, removal: Removal) -> list[pytest.Item]:
        """The likeliest first: those refused in its function, then the valid vectors."""
        refused = set() if removal.is_field else self.refused_in[removal.file, removal.function]
        cases = sys.modules["interop_support"].CASES
        valid = {
            f"test_second_verifier_on_each_case[{name}]"
            for name in cases
            if cases[name]["expect"] == "valid"
        }
        return sorted(
            removal.reached_by,
            key=lambda test: (test not in refused, test.name not in valid, self.seconds[test]),
        )

    def first_failure(self, number: int) -> str | None:
        removal = self.removals[number]
        failures = (self.failure_without(removal, test) for test in self.tests_for(removal))
        return next(filter(None, failures), None)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        def init(failure: Exception, *arguments: object) -> None:
            self.note_refusal()
            real_init(failure, *arguments)

        failure_type = sys.modules["oneof_verify.failure"].Failure
        real_init, failure_type.__init__ = failure_type.__init__, init
        for test in (test for test in session.items if not test.name.startswith(TOO_SLOW)):
            start = time.monotonic()
            if not self.passes(test):
                sys.exit(f"With nothing removed, this fails: {test.name}")
            self.seconds[test] = time.monotonic() - start
        if failure := self.failure_without(None, session.items[0]):
            sys.exit(f"With nothing removed, this fails when run again: {failure}")

        lines = {
            number: (removal.file, removal.line)
            for number, removal in enumerate(self.removals)
            if removal.file in self.places or f"{removal.file}:{removal.function}" in self.places
        }
        numbers = sorted(lines, key=lines.__getitem__)
        with multiprocessing.get_context("fork").Pool(None, WORKERS_PLUGIN.append, [self]) as pool:
            for number, failure in zip(numbers, pool.imap(try_removal, numbers), strict=True):
                removal = self.removals[number]
                self.tried.append(removal)
                self.missed += failure is None
                place = f"{removal.file}:{removal.line}"
                print(f"{place}: {removal.text}\n    {failure or 'NOT CAUGHT'}", flush=True)
        return True


# A worker inherits the plugin by forking, since it cannot be pickled.
WORKERS_PLUGIN: list[Plugin] = []


def try_removal(number: int) -> str | None:
    return WORKERS_PLUGIN[0].first_failure(number)


def main(chosen: list[str]) -> int:
    files = sorted(path.name for path in PACKAGE.glob("*.py"))
    plugin = Plugin(chosen or files)
    if not plugin.files <= set(files):
        sys.exit(f"usage: remove_python_checks.py [FILE[:FUNCTION]...], with {' '.join(files)}")
    sys.meta_path.insert(0, plugin)
    if pytest.main([*TESTS, "-p", "no:terminal", "--capture=sys"], [plugin]) != 0:
        sys.exit("The tests could not be run.")
    fields = sum(removal.is_field for removal in plugin.tried)
    checks = len(plugin.tried) - fields
    print(f"{checks} checks and {fields} fields removed; {plugin.missed} not caught")
    return 1 if plugin.missed or not plugin.tried else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

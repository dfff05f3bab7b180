"""What the engine may touch, read from its source."""

import ast
from pathlib import Path

import engine

ROOT = Path(engine.__file__).parent
PURE_MODULES = {
    *("contextvars", "gettext"),
    *("abc", "bisect", "collections", "dataclasses", "enum", "functools", "hashlib", "heapq"),
    *("itertools", "json", "math", "operator", "random", "re", "struct", "typing"),
}
"""Of the standard library, and with no file, network, clock or process in them."""


def nodes(folder):
    for path in folder.rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imports(folder):
    found = set()
    for node in nodes(folder):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {f"{node.module}.{alias.name}" for alias in node.names}
    return found


def test_the_engine_imports_only_itself_and_pure_standard_modules():
    assert {name.split(".")[0] for name in imports(ROOT)} <= PURE_MODULES | {"engine"}


def test_the_engine_calls_no_builtin_that_does_io():
    names = {node.id for node in nodes(ROOT) if isinstance(node, ast.Name)}
    assert not names & {"open", "print", "input", "__import__", "breakpoint"}


def test_the_engine_never_uses_the_shared_random_generator():
    assert {name for name in imports(ROOT) if name.startswith("random")} == {"random.Random"}


def test_the_cpus_import_neither_the_state_nor_the_chance():
    secret = ("engine.state", "engine.chance")
    assert not [name for name in imports(ROOT / "cpu") if name.startswith(secret)]

"""Lists what a release offers to programs and habits. To record a new release:

python tests/released/snapshot.py > tests/released/snapshot.json
"""

import argparse
import ast
import inspect
import json
from importlib import import_module
from pathlib import Path

PACKAGES = ("bot", "engine", "maps", "render")


def signature(callable_):
    """As in `(a, b=, *, c=)`: without types and the defaults' values."""
    try:
        found = inspect.signature(callable_)
    except (TypeError, ValueError):
        return None
    marks = {"VAR_POSITIONAL": "*{}", "VAR_KEYWORD": "**{}", "KEYWORD_ONLY": "{}:"}
    return " ".join(
        marks.get(each.kind.name, "{}").format(name) + ("" if each.default is each.empty else "=")
        for name, each in found.parameters.items()
    )


def _defined_in(statements):
    for node in statements:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.Assign() | ast.AnnAssign():
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                names = (each for target in targets for each in ast.walk(target))
                yield from (each.id for each in names if isinstance(each, ast.Name))
            case ast.ImportFrom():
                yield from (each.name for each in node.names if each.asname == each.name)


def members_of(class_):
    """Its public methods, fields and constants, and the attributes that it sets on `self`."""
    found = set()
    for base in class_.__mro__:
        if base.__module__.partition(".")[0] in PACKAGES:
            [node] = ast.parse(inspect.getsource(base)).body
            found |= set(_defined_in(node.body))
            found |= {
                each.attr
                for each in ast.walk(node)
                if isinstance(each, ast.Attribute)
                and isinstance(each.ctx, ast.Store)
                and getattr(each.value, "id", None) == "self"
            }
    return {name for name in found if not name.startswith("_")}


def _is_own(thing):
    return (getattr(thing, "__module__", None) or "").partition(".")[0] in PACKAGES


def _describe(name, thing):
    yield name, signature(thing) if callable(thing) and _is_own(thing) else None
    if isinstance(thing, type) and _is_own(thing) and thing.__name__ == name:
        for member in sorted(members_of(thing)):
            value = getattr(thing, member, None)
            yield f"{name}.{member}", signature(value) if inspect.isroutine(value) else None


def modules():
    root = Path(import_module("bot").__file__).parents[1]
    found = {}
    for path in sorted(path for package in PACKAGES for path in (root / package).rglob("*.py")):
        name = ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
        if path.stem != "__main__":
            module = import_module(name)
            names = {
                *_defined_in(ast.parse(path.read_bytes()).body),
                *vars(module).get("__all__", ()),
            }
            public = sorted(each for each in names if not each.startswith("_"))
            found[name] = dict(
                pair for each in public for pair in _describe(each, getattr(module, each))
            )
    return found


def _slash_options(command, prefix):
    name = f"{prefix} {command['name']}"
    yield name
    yield from (f"{name}={choice['value']}" for choice in command.get("choices", ()))
    for option in command.get("options", ()):
        yield from _slash_options(option, name)


def _flags(parser, prefix):
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, command in action.choices.items():
                yield from _flags(command, f"{prefix} {name}")
            continue
        for flag in action.option_strings or [action.dest.upper()]:
            yield f"{prefix} {flag}"
            yield from (f"{prefix} {flag}={choice}" for choice in action.choices or ())


def habits():
    """Slash commands with their options and choices, and the command line's flags."""
    from bot import cli
    from bot.app import create_bot
    from bot.settings import Settings

    tree = create_bot(Settings()).tree
    commands = (each.to_dict(tree) for each in tree.get_commands())
    slash = [option for command in commands for option in _slash_options(command, "slash")]
    return sorted([*slash, *_flags(cli.build_parser(), "marchlands")])


if __name__ == "__main__":
    print(json.dumps({"habits": habits(), "modules": modules()}, indent=0))

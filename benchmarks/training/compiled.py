"""Builds the planner with g++, and has this process play with that copy."""

import ast
import ctypes
import importlib
import inspect
import subprocess
import sysconfig
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType

from engine.cpu import planner
from engine.cpu.planner import decisions, refinement
from engine.cpu.planner.layers import Layer
from training import look_ahead
from training.translate import Translator, name_of

RUNTIME = Path(__file__).with_name("runtime.hpp")
NOT_TRANSLATED = ("__init__", "battle_table", "layers", "weights")
MEMORY_BYTES = 1 << 30
"""Reserved, and used only as far as one decision needs."""
FLAGS = ("-std=c++20", "-O3", "-march=native", "-fno-math-errno", "-shared", "-fPIC")
EXACT_FLOATS = "-ffp-contract=off"
ENTRIES = {
    name: module
    for module in (decisions, look_ahead)
    for name, value in vars(module).items()
    if getattr(value, "__module__", None) == module.__name__ and not name.startswith("_")
}


def use_compiled_planner() -> None:
    """Call it again after the network's layers have changed."""
    library = _library()
    library.load(ctypes.py_object(tuple(_tables().values())))
    for name, module in ENTRIES.items():
        setattr(module, name, _entry(getattr(library, name)))


def use_weights(network: ModuleType, layers: dict[str, list[list[int]]]) -> None:
    """Plays compiled, with these in place of that network's own, whatever the number of seats."""
    if network is not refinement:
        for name, rows in layers.items():
            setattr(network, f"{name}_LAYER", Layer(rows))
    elif layers:
        given = [Layer(layers[name]) for name in refinement.LAYER_NAMES]
        refinement.CROWD_LAYERS = refinement.DUEL_LAYERS = given
    use_compiled_planner()


def _entry(function: "ctypes._NamedFuncPointer") -> Callable[..., object]:
    function.argtypes, function.restype = [ctypes.py_object], ctypes.py_object
    return lambda *arguments: function(arguments)


def _modules() -> list[ModuleType]:
    names = (each.stem for each in sorted(Path(planner.__file__).parent.glob("*.py")))
    wanted = (each for each in names if not each.endswith(NOT_TRANSLATED))
    return [*(importlib.import_module(f"{planner.__name__}.{each}") for each in wanted), look_ahead]


def _constants() -> dict[str, object]:
    found: dict[str, object] = {}
    for module in _modules():
        for name, value in vars(module).items():
            is_wanted = name.isupper() and not isinstance(value, tuple)
            if is_wanted and found.setdefault(name, value) != value:
                raise SyntaxError(f"{name} has two values")
    return found


def _tables() -> dict[str, object]:
    """The constants that are loaded, not compiled in."""
    return {name: it for name, it in _constants().items() if isinstance(it, list | Layer)}


def _type_of(value: object) -> str:
    if isinstance(value, list):
        return f"List<{_type_of(value[0])}>"
    return {int: "long", float: "double", Layer: "Layer*"}[type(value)]


def program() -> str:
    constants, tables = _constants(), _tables()
    modules = [ast.parse(inspect.getsource(each)) for each in _modules()]
    lines = [RUNTIME.read_text(encoding="utf-8")]
    for name, value in constants.items():
        declared = f"{_type_of(value)} {name_of(name)}"
        lines.append(f"static {declared};" if name in tables else f"const {declared} = {value!r};")
    lines.append(Translator(modules).program())
    reads = (
        f"read_into(PyTuple_GET_ITEM(all, {at}), {name_of(it)});" for at, it in enumerate(tables)
    )
    lines.append(
        f'extern "C" void load(PyObject *all) {{ static char *memory = new char[{MEMORY_BYTES}];'
        f" memory_top = memory; {' '.join(reads)} memory_floor = memory_top; }}"
    )
    lines += [
        f'extern "C" PyObject *{name}(PyObject *given)'
        f" {{ return call_from_python({name_of(name)}, given); }}"
        for name in ENTRIES
    ]
    return "\n".join(lines)


@cache
def _library() -> ctypes.PyDLL:
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(folder, "planner.cpp"), Path(folder, "planner.so")
        source.write_text(program(), encoding="utf-8")
        headers = f"-I{sysconfig.get_path('include')}"
        subprocess.run(["g++", *FLAGS, EXACT_FLOATS, headers, source, "-o", built], check=True)
        return ctypes.PyDLL(str(built))

"""Writes a network's weights as a module of the engine."""

from pathlib import Path
from types import ModuleType

from training.self_play import Weights


def write(module: ModuleType, layers: Weights) -> None:
    lines = ['"""The network\'s weights, written by benchmarks/train_expert.py."""', ""]
    lines += ["# ruff: noqa: E501", "# fmt: off"]
    for name, rows in layers.items():
        lines += [f"{name} = [", *(f"    {row}," for row in rows), "]"]
    Path(str(module.__file__)).write_text("\n".join(lines) + "\n", encoding="utf-8")

"""Minesweeper that makes you better at it."""

import importlib
from typing import TYPE_CHECKING

from minewise.engine import RULE_SETS, SIZES, Layout, Position, Rules, Size
from minewise.errors import MinewiseError
from minewise.library import Game, generate

__version__ = "0.1.0"

__all__ = [
    "RULE_SETS",
    "SIZES",
    "Analysis",
    "Game",
    "Hint",
    "Layout",
    "Lesson",
    "MinewiseError",
    "Position",
    "Rules",
    "Size",
    "analyze",
    "generate",
    "grade",
    "hint",
    "lesson",
]

if TYPE_CHECKING:
    from minewise.generator.no_guess import grade
    from minewise.hints import Hint, Lesson, hint, lesson
    from minewise.solver.analysis import Analysis, analyze
else:
    # Loaded when first asked for, so that a plain game starts without the solver.
    _HOMES = {
        "grade": "generator.no_guess",
        **dict.fromkeys(["Hint", "Lesson", "hint", "lesson"], "hints"),
        **dict.fromkeys(["Analysis", "analyze"], "solver.analysis"),
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'minewise' has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f"minewise.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

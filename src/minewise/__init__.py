"""Minesweeper that makes you better at it."""

from minewise.engine import RULE_SETS, SIZES, Layout, Position, Rules, Size
from minewise.errors import MinewiseError
from minewise.library import Game

__version__ = "0.1.0"

__all__ = ["RULE_SETS", "SIZES", "Game", "Layout", "MinewiseError", "Position", "Rules", "Size"]

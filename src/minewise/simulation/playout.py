"""Our bot plays a whole game, in compiled code wherever it need not guess."""

from collections.abc import Callable
from typing import NamedTuple

from minewise.bot.choice import guess
from minewise.engine import Cell, Layout
from minewise.generator.trial import Trial
from minewise.solver.workshop import borrow, give_back


class Outcome(NamedTuple):
    won: bool
    guesses: int
    """The cells opened without proof, after the first."""


def play(layout: Layout, start: Cell, effort: str = "default") -> Outcome:
    """As if `best_move` made every move after `start`. The order of proven moves is immaterial."""
    width, mines = layout.width, layout.mines
    return play_with(layout, start, lambda symbols: guess(symbols, width, mines, effort).cell)


def play_with(layout: Layout, start: Cell, choose: Callable[[bytes], Cell]) -> Outcome:
    """`choose` is asked for each guess, with the position as text that has no line ends."""
    if layout.is_mine(*start):
        return Outcome(False, 0)
    core = borrow(layout.width, layout.height)
    try:
        trial = Trial(core, layout.width, layout.height, *start)
        trial.lay(layout.mask)
        trial.play()
        guesses = 0
        while trial.safe_left:
            guesses += 1
            if not trial.guess(*choose(trial.symbols())):
                return Outcome(False, guesses)
        return Outcome(True, guesses)
    finally:
        give_back(core)

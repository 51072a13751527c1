"""Our bot plays a whole game, in compiled code wherever it need not guess."""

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
            if not trial.guess(*guess(trial.symbols(), layout.width, layout.mines, effort).cell):
                return Outcome(False, guesses)
        return Outcome(True, guesses)
    finally:
        give_back(core)

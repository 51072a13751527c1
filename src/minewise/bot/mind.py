"""How the bot chooses a guess: exactly where it can, and otherwise by looking ahead."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Literal, NamedTuple

from minewise.bot.endgame import Endgame
from minewise.bot.features import Features
from minewise.bot.forced import Forced
from minewise.bot.layouts import Layouts
from minewise.bot.lookahead import Lookahead
from minewise.bot.network import Network
from minewise.engine import Cell
from minewise.solver.clues import padded_size
from minewise.solver.core import Core

_EXACT_WORK = 300_000_000
_SEALED_WORK = 1_000_000
_WITHIN_ERROR = 0.01  # The share by which the estimates of two equal guesses may differ.
NO_FURTHER = 2.0  # No line of play has such odds.


@dataclass(frozen=True)
class Effort:
    guesses: int
    """The most cells to weigh."""
    margin: float
    """How far short of the most promising cell another may look, and still be weighed."""
    finalists: int
    """How many of those get a further look."""
    final_margin: float
    least_odds: float
    """That look follows each line of play until it is less likely than this."""
    layouts: int
    """With no more than this many left, it searches the endgame."""
    endgame_work: int
    work: int = 20_000_000


EFFORTS = {
    "default": Effort(8, 0.04, 0, 0.0, NO_FURTHER, 2000, 8_000_000),
    "deep": Effort(12, 0.05, 3, 0.015, 0.1, 6000, 30_000_000),
}


class Guess(NamedTuple):
    cell: Cell
    method: Literal["first", "endgame", "forced", "lookahead"]
    win_chance: float | None = None
    """Only where it is exact."""


class Mind:
    """Scratch space, like the solver's core: no result passes from one position to the next."""

    def __init__(self, room: int, weights: Iterable[float] | None = None) -> None:
        self.core = core = Core(room)
        self.features = Features(core)
        self.network = Network(self.features, iter(weights or fitted_weights()))
        self.lookahead = Lookahead(core, self.features, self.network)
        self.layouts = Layouts(core)
        self.endgame = Endgame(self.layouts)
        self.forced = Forced(core, self.features, self.lookahead)

    def take_up(self, symbols: bytes, width: int, mines: int, spared: Cell | None = None) -> bool:
        """Load a position that is known to be possible. False if it is too tangled to weigh.

        `spared` is a hidden cell that the rules keep free of mines.
        """
        self.core.clues.load(symbols, width, len(symbols) // width, mines)
        if spared:
            self.core.clues.settle(self.core.clues.index(*spared), False)
        return self.lookahead.begin()

    def guess(self, effort: Effort) -> Guess:
        """In the position just taken up, which has no safe cell and more than one layout."""
        place = self.core.clues.place
        if chance := self.exact_chance():
            return Guess(place(self.endgame.best), "endgame", chance)
        if cell := self.forced_guess():  # Before a larger search, which this makes smaller.
            return Guess(place(cell), "forced")
        if chance := self.exact_chance(effort.layouts, effort.endgame_work):
            return Guess(place(self.endgame.best), "endgame", chance)
        return Guess(place(self.look_ahead(effort)), "lookahead")

    def exact_chance(self, layouts: int = 400, work: int = _EXACT_WORK) -> float | None:
        """Of winning by best play, if it can be found out. `endgame.best` is then the move."""
        if self.lookahead.log_layouts > math.log(layouts + 0.5):
            return None
        wins = self.layouts.list_all() and self.endgame.solve(work)
        return wins / self.layouts.count if wins else None

    def forced_guess(self) -> int:
        region = -1
        while (region := self.forced.sealed_region(region + 1)) >= 0:
            if self.layouts.list_region(region) and self.endgame.solve(_SEALED_WORK):
                return self.endgame.best
        return self.forced.coin_toss()

    def look_ahead(self, effort: Effort) -> int:
        weighed = self.weigh(self.lookahead.candidates(effort.guesses, effort.margin), effort)
        close = [one for one in weighed if one[0] >= weighed[0][0] * (1 - effort.final_margin)]
        if len(finalists := close[: effort.finalists]) > 1:
            weighed = self.weigh([one[1:] for one in finalists], effort, effort.least_odds)
        return weighed[0][1]

    def weigh(
        self, candidates: list[tuple[int, float]], effort: Effort, least_odds: float = NO_FURTHER
    ) -> list[tuple[float, int, float]]:
        """Each one's chance of winning, cell and risk, the best first."""
        lookahead = self.lookahead
        weighed: list[tuple[float, int, float]] = []
        margin = effort.final_margin if least_odds == NO_FURTHER else 0.0
        best = 0.0
        for cell, risk in candidates:
            if len(candidates) == 1 or (weighed and lookahead.work > effort.work):
                return sorted(weighed, key=_merit) or [(0.0, cell, risk)]
            chance = lookahead.weigh(cell, risk, least_odds, best * (1 - margin))
            best = max(best, chance)
            weighed.append((chance, cell, risk))
        return sorted(weighed, key=_merit)

    def is_as_good(self, one: tuple[Cell, float], other: tuple[Cell, float]) -> bool:
        """Of two guesses, each with its risk: whether the first wins about as often."""
        guesses = [(self.core.clues.index(*cell), risk) for cell, risk in (one, other)]
        if self.exact_chance(EFFORTS["default"].layouts):
            wins, other_wins = (self.endgame.wins_with(cell, _EXACT_WORK) for cell, _ in guesses)
            return wins >= other_wins
        chance, other_chance = (self.lookahead.weigh(*guess, NO_FURTHER, 0) for guess in guesses)
        return chance >= other_chance * (1 - _WITHIN_ERROR)



def _merit(weighed: tuple[float, int, float]) -> float:
    return -weighed[0]


@cache
def fitted_weights() -> list[float]:
    return read_weights(resources.files("minewise.bot").joinpath("weights.txt").read_text("ascii"))


def read_weights(text: str) -> list[float]:
    return [float(word) for line in text.splitlines() if line[:1] != "#" for word in line.split()]


_USUAL_ROOM = padded_size(100, 100)
_idle: list[Mind] = []


@contextmanager
def borrowed_mind(width: int, height: int) -> Iterator[Mind]:
    """One that no other thread has."""
    room = max(padded_size(width, height), _USUAL_ROOM)
    try:
        mind = _idle.pop() if room == _USUAL_ROOM else Mind(room)
    except IndexError:
        mind = Mind(room)
    yield mind
    if room == _USUAL_ROOM and not mind.core.strained:
        _idle.append(mind)

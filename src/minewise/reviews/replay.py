"""A game as a series of pictures, for a viewer that knows no rules."""

from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from minewise.engine import Action, Cell, Playback
from minewise.engine.board import EXPLODED
from minewise.reviews.reviewing import Review

_HESITATIONS = 3
# A wait is worth showing if it is this long, and this many times the game's usual one.
_SHORTEST_WAIT_MS = 500
_TIMES_USUAL = 2


class Frame(NamedTuple):
    """One click, and what it changed."""

    ms: int
    action: Action
    cell: Cell
    changed: list[int]
    """Cells by their place in reading order."""
    looks: str
    """The new look of each, as its key in `LOOKS`."""
    counter: int


class Hesitation(NamedTuple):
    start_ms: int
    end_ms: int
    move: int
    """How many clicks came before it."""


def frames(review: Review) -> list[Frame]:
    playback = Playback(review.record)
    game = playback.game
    found: list[Frame] = []
    for step in playback:
        if len(game.moves) > len(found):
            cells, rows = game.changed, game.looks
            looks = "".join([rows[row][column] for row, column in cells])
        else:  # A loss that was taken back, on a fair board whose mine has since moved.
            cells, looks = [review.steps[-1].cell], chr(EXPLODED)
        changed = [row * game.width + column for row, column in cells]
        found.append(Frame(step.ms, step.action, step.cell, changed, looks, game.counter))
    return found


def hesitations(film: list[Frame]) -> list[Hesitation]:
    """The longest waits from one click that did something to the next, the longest first."""
    acts = [(move, frame.ms) for move, frame in enumerate(film) if frame.changed]
    waits = [Hesitation(start, end, move) for (_, start), (move, end) in pairwise(acts)]
    if not waits:
        return []
    usual = sorted(map(_length, waits))[(len(waits) - 1) // 2]
    least = max(_SHORTEST_WAIT_MS, _TIMES_USUAL * usual)
    return [wait for wait in nlargest(_HESITATIONS, waits, _length) if _length(wait) >= least]


def _length(wait: Hesitation) -> int:
    return wait.end_ms - wait.start_ms

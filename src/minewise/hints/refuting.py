"""Breaks a proof from many clues into small steps: suppose the opposite, and follow it."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from minewise.engine import Cell
from minewise.hints.proofs import Clue, Proof, overlapping, pairs, singles

_DEEPEST_CASE = 2


class Supposition(NamedTuple):
    cell: Cell
    is_mine: bool
    role: Literal["suppose", "first-case", "second-case"]


class Clash(NamedTuple):
    """A clue that cannot be met: by itself, or for what `beside` lets their shared cells hold."""

    clue: Clue
    beside: Clue | None = None


Line = Supposition | Proof | Clash


def refute(clues: Iterable[Clue], supposed: Supposition, depth: int = 0) -> list[Line] | None:
    """Lines that lead from a supposition to a clash. None if that takes too many cases."""
    cell = frozenset([supposed.cell])
    mines, safe = (cell, frozenset[Cell]()) if supposed.is_mine else (frozenset[Cell](), cell)
    steps: list[Proof] = []
    while True:
        clues = [clue.given(mines, safe) for clue in clues]
        live = {clue.cell: clue for clue in clues if clue.hidden}
        if clash := _clash(clues, live):
            return [supposed, *_needed(steps, clash), clash]
        step = next(singles(live), None) or next(pairs(live), None)
        if step is None:
            break
        steps.append(step)
        mines, safe = step.mines, step.safe
    if depth == _DEEPEST_CASE or not live:
        return None
    ((pivot, _),) = Counter(
        one for clue in live.values() for one in sorted(clue.hidden)
    ).most_common(1)
    first = refute(clues, Supposition(pivot, True, "first-case"), depth + 1)
    second = first and refute(clues, Supposition(pivot, False, "second-case"), depth + 1)
    return [supposed, *steps, *first, *second] if first and second else None


def _clash(clues: list[Clue], live: dict[Cell, Clue]) -> Clash | None:
    for clue in clues:
        if not 0 <= clue.need <= len(clue.hidden):
            return Clash(clue)
    if next(singles(live), None) is None:
        for one, other in overlapping(live):
            if one.need - other.need > len(one.hidden - other.hidden):
                return Clash(one, other)
    return None


def _needed(steps: list[Proof], clash: Clash) -> list[Proof]:
    """The steps that settled a neighbour of some clue that is used after them."""
    used = [clue.cell for clue in clash if clue]
    needed: list[Proof] = []
    for step in reversed(steps):
        settled = step.mines | step.safe
        if any(
            abs(r - row) <= 1 and abs(c - column) <= 1 for r, c in settled for row, column in used
        ):
            needed.append(step)
            used += [clue.cell for clue in step.clues]
    return needed[::-1]

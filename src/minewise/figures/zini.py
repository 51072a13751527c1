"""Greedy ZiNi: an estimate of the fewest clicks that clear a board with flags and chords.

A cell's premium is the clicks saved by chording on it: the 3BV that it would clear, less the
flags to place, the chord itself, and a click to open the cell if it is closed. The best cell is
chorded for as long as that costs nothing; otherwise the first 3BV left is clicked.
"""

from heapq import heapify, heappop, heappush
from itertools import chain

from minewise.engine.board import DIGITS, MINE, ZERO
from minewise.engine.grid import count_in_blocks
from minewise.figures.terrain import Terrain, ones

_NEVER = -100  # The premium of a mine or of the edge, which no play can lift to zero.


def zini(terrain: Terrain) -> int:
    """Of equally good cells, the one with the lowest index is played."""
    return _Greedy(terrain).play()


class _Greedy:
    def __init__(self, terrain: Terrain) -> None:
        self._truth, self._steps, self._lone = (
            terrain.board.truth,
            terrain.board.steps,
            terrain.lone,
        )
        self._closed = bytearray(terrain.mask_of(DIGITS + bytes([MINE])))
        """Neither open nor flagged."""
        lone_near = count_in_blocks(terrain.lone, terrain.stride)
        self._premium = [
            near - (code - ZERO) - 2 if code in DIGITS else _NEVER
            for code, near in zip(self._truth, lone_near, strict=True)
        ]
        self._opening_at: dict[int, set[int]] = {}
        """For each zero, the cells that its opening uncovers."""
        for zeros in terrain.openings:
            cells = {index + step for index in zeros for step in self._steps}.union(zeros)
            self._opening_at.update(dict.fromkeys(zeros, cells))
            for index in cells:
                self._premium[index] += 1
        self._targets = sorted(chain(ones(terrain.lone), (zeros[0] for zeros in terrain.openings)))
        # An entry is one integer, lowest for the best cell. A premium that rises is entered
        # again; one that falls is put right only when its entry comes up.
        self._span = len(self._truth)
        self._heap = [at - gain * self._span for at, gain in enumerate(self._premium) if gain >= 0]
        heapify(self._heap)

    def play(self) -> int:
        clicks = 0
        for target in self._targets:
            while self._closed[target]:
                best = self._best()
                clicks += self._open(target) if best is None else self._chord(best)
        return clicks

    def _best(self) -> int | None:
        while self._heap:
            loss, index = divmod(heappop(self._heap), self._span)
            if self._premium[index] == -loss:
                return index
            if self._premium[index] < -loss:
                self._add(index, 0)
        return None

    def _add(self, index: int, gain: int) -> None:
        premium = self._premium[index] = self._premium[index] + gain
        if premium >= 0:
            heappush(self._heap, index - premium * self._span)

    def _chord(self, centre: int) -> int:
        clicks = self._open(centre) + 1
        for step in self._steps:
            if self._truth[centre + step] == MINE:
                clicks += self._flag(centre + step)
            else:
                self._open(centre + step)
        return clicks

    def _flag(self, index: int) -> int:
        if not self._closed[index]:
            return 0
        self._closed[index] = 0
        for step in self._steps:
            self._add(index + step, 1)
        return 1

    def _open(self, index: int) -> int:
        closed, premium = self._closed, self._premium
        if not closed[index]:
            return 0
        if self._lone[index]:
            closed[index] = 0  # It saves its own click, but has one 3BV less to clear.
            for step in self._steps:
                premium[index + step] -= 1
        elif self._truth[index] == ZERO:
            for cell in self._opening_at[index]:
                premium[cell] -= 1 - closed[cell]
                closed[cell] = 0
        else:
            closed[index] = 0
            self._add(index, 1)
        return 1

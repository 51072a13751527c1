"""Finds guesses that no later number can spare the player, and that are best made at once."""

from minewise.bot.features import Features
from minewise.bot.lookahead import Lookahead
from minewise.solver.constants import HIDDEN, MINE, NUMBER
from minewise.solver.core import Core
from minewise.solver.memory import Memory

_LONGEST_CHAIN = 32


class Forced:
    """A *swap* is some cells, half of them mines, that could trade places unseen by any number.

    If a cell's being a mine always implies a swap, opening it adds no risk: each layout that this
    loses has a twin that it keeps, and only one of the two could have been won.
    """

    def __init__(self, core: Core, features: Features, lookahead: Lookahead) -> None:
        self._core, self._clues = core, core.clues
        self._features, self._lookahead = features, lookahead
        self._memory = memory = Memory()
        self._swap = memory.ints(_LONGEST_CHAIN + 8)
        self._sign = memory.ints(core.room)  # 1 for a mine of the swap, -1 for a safe cell of it.
        self._count = 0

    def sealed_region(self, first: int) -> int:
        """From `first` on, a region that nothing outside it can ever tell about; or -1."""
        core = self._core
        for region in range(first, core.region_count):
            end = core.end_of(region)
            is_fixed = core.trellis.low[end] == core.trellis.high[end]
            if is_fixed and self._features.contacts[region] == 0:
                return region
        return -1

    def coin_tosses(self, most_work: int) -> list[tuple[int, float]]:
        """After `Lookahead.begin`: the cells that imply a swap, and their risks."""
        features, found = self._features, []
        for at in range(features.count):
            cell = features.cells[at]
            if self._lookahead.work > most_work:
                break
            if 0.0 < features.risk[cell] <= 0.5 + 1e-9 and self._implies_a_swap(cell):
                found.append((cell, features.risk[cell]))
        return found

    def _implies_a_swap(self, cell: int) -> bool:
        """Along a chain, with one neighbour, or across a square."""
        state = self._clues.state
        self._chain_from(cell)
        if self._holds():
            return True
        along, across = 1, self._clues.stride
        for _ in range(4):
            along, across = across, -along  # A quarter turn.
            if state[cell + along] != HIDDEN:
                continue
            self._begin(cell)
            self._add(cell + along, -1)
            if self._holds():
                return True
            if state[cell + across] == HIDDEN and state[cell + along + across] == HIDDEN:
                self._add(cell + across, -1)
                self._add(cell + along + across, 1)
                if self._holds():
                    return True
        return False

    def _begin(self, cell: int) -> None:
        for at in range(self._count):
            self._sign[self._swap[at]] = 0
        self._count = 0
        self._add(cell, 1)

    def _add(self, cell: int, sign: int) -> None:
        self._swap[self._count], self._sign[cell] = cell, sign
        self._count += 1

    def _chain_from(self, start: int) -> None:
        """Follow the clues that have two cells left."""
        clues = self._clues
        self._begin(start)
        done = 0
        while done < self._count < _LONGEST_CHAIN:
            cell = self._swap[done]
            done += 1
            for side in range(8):
                clue = cell + clues.steps[side]
                if clues.state[clue] != NUMBER or clues.left[clue] != 2:
                    continue
                for far in range(8):
                    other = clue + clues.steps[far]
                    if clues.state[other] == HIDDEN and not self._sign[other]:
                        self._add(other, -self._sign[cell])

    def _holds(self) -> bool:
        """Whether the first cell's being a mine implies the swap."""
        core, clues, first = self._core, self._clues, self._swap[0]
        balance = 0
        for at in range(self._count):
            balance += self._sign[self._swap[at]]
        if balance or not self._is_unseen(self._features.risk[first] - 1e-9, False):
            return False
        clues.settle(first, True)
        holds = core.solve(True) and core.exact
        if holds:
            core.settle_certain()
            for at in range(self._count):
                state = clues.state[self._swap[at]]
                holds &= state != HIDDEN and (state == MINE) == (self._sign[self._swap[at]] > 0)
            holds = holds and self._is_unseen(0.0, True)
        self._lookahead.restore()
        core.solve(True)
        self._lookahead.work += 2 * core.work()
        return holds

    def _is_unseen(self, least: float, is_settled: bool) -> bool:
        """Whether each cell whose number the swap would change is likely enough to be a mine or,
        once the swap is settled, is one."""
        clues = self._clues
        for at in range(self._count):
            for side in range(8):
                near = self._swap[at] + clues.steps[side]
                if self._sign[near] or self._features.blind[near] == 1.0:
                    continue
                change = 0
                for far in range(8):
                    change += self._sign[near + clues.steps[far]]
                if change and self._features.blind[near] < least:
                    return False
                if change and is_settled and clues.state[near] != MINE:
                    return False
        return True

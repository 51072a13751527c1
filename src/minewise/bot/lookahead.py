"""Weighs a guess by what it may show: for each number, its exact odds times the chance of winning
from there. That chance is the network's estimate or, for a likely enough line, a further look."""

from minewise.bot.features import Features
from minewise.bot.network import Network
from minewise.bot.shapes import ROW
from minewise.solver.arithmetic import exp
from minewise.solver.clues import Clues
from minewise.solver.constants import HIDDEN
from minewise.solver.core import Core
from minewise.solver.memory import Memory

_LEVELS = 5
_WIDEST = 32
_NEGLIGIBLE = 0.004  # Numbers that are together less likely than this are not tried.
_FURTHER_GUESSES = 3  # Two more in a line that is twice as likely as it need be.
_FURTHER_MARGIN = 0.03
_FEW_SAFE_CELLS = 2


class Lookahead:
    def __init__(self, core: Core, features: Features, network: Network) -> None:
        self._core, self._clues = core, core.clues
        self._features, self._network = features, network
        self._memory = memory = Memory()
        self._saved = [Clues(core.room) for _ in range(_LEVELS)]
        self._log_layouts = memory.doubles(_LEVELS)
        self._cells = memory.ints(_LEVELS * (_WIDEST + 1))  # For each level, the best first.
        self._risks = memory.doubles(_LEVELS * (_WIDEST + 1))
        self._promises = memory.doubles(_WIDEST + 1)

    def begin(self) -> bool:
        """Start from the position in the core, which must be possible. False if it is inexact."""
        core, clues = self._core, self._clues
        core.solve(True)
        hidden = clues.hidden
        core.settle_certain()
        if clues.hidden < hidden:  # So that it makes no difference which mines were marked.
            core.solve(True)
        self.work = core.work()
        if not core.exact:
            return False
        self.log_layouts = core.log_layouts()
        self._features.describe(self.log_layouts)
        self._save(0, self.log_layouts)
        return True

    def restore(self) -> None:
        self._restore(0)

    def candidates(self, most: int, margin: float) -> list[tuple[int, float]]:
        """Straight after `begin`: the most promising cells and their risks, the best first."""
        count = self._rank(0, min(most, _WIDEST), margin)
        return [(self._cells[at], self._risks[at]) for at in range(count)]

    def weigh(self, cell: int, risk: float, least_odds: float, to_beat: float) -> float:
        """The chance of winning with this guess, or less if it is plainly short of `to_beat`.

        Lines of play are followed further while their odds are at least `least_odds`.
        """
        self._least_odds = least_odds
        return self._weigh(0, cell, risk, 1.0, to_beat)

    def _weigh(self, level: int, cell: int, risk: float, odds: float, to_beat: float) -> float:
        core, clues = self._core, self._clues
        self._restore(level)
        around = clues.around(cell)
        total = chance = highest = 0.0
        untried = 1.0 - risk
        for number in range(around >> 4 & 15, (around >> 4 & 15) + (around & 15) + 1):
            self._restore(level)
            if clues.state[cell] == HIDDEN:
                clues.settle(cell, False)
            clues.show(cell, number)
            fits = core.solve(True)
            self.work += core.work()
            if not fits or not core.exact:
                continue
            logs = core.log_layouts()
            share = exp(logs - self._log_layouts[level])
            chance = self._chance(level + 1, logs, odds * share)
            total += share * chance
            untried -= share
            highest = max(highest, chance)
            if untried < _NEGLIGIBLE:
                break
            # Higher numbers are seldom much better than lower ones.
            if untried < 0.5 and total + untried * highest * 1.05 < to_beat:
                break
        return total + untried * chance

    def _chance(self, level: int, logs: float, odds: float) -> float:
        """Of winning the position that the core has just solved."""
        features = self._features
        if logs < 0.5:
            return 1.0  # One layout is left.
        self._core.settle_certain()
        features.describe(logs)
        if odds < self._least_odds or level == _LEVELS or features.telling > _FEW_SAFE_CELLS:
            return self._network.win_chance()
        self._save(level, logs)
        best, first = 0.0, level * (_WIDEST + 1)
        if features.telling:
            best = self._weigh(level, self._most_telling(), 0.0, odds, 0.0)
        else:
            most = _FURTHER_GUESSES + 2 * (odds > 2.0 * self._least_odds)
            for at in range(first, first + self._rank(level, most, _FURTHER_MARGIN)):
                best = max(best, self._weigh(level, self._cells[at], self._risks[at], odds, best))
        return best

    def _most_telling(self) -> int:
        """The safe cell that is likeliest to clear its other neighbours."""
        features, rows = self._features, self._features.rows
        best = -1
        for at in range(features.count):
            is_telling = rows[ROW * at + 1] == 1.0 and rows[ROW * at + 12] == 0.0
            if is_telling and (best < 0 or rows[ROW * at + 15] > rows[ROW * best + 15]):
                best = at
        return features.cells[best]

    def _rank(self, level: int, most: int, margin: float) -> int:
        features, promises, first = self._features, self._promises, level * (_WIDEST + 1)
        features.add_loose_cells()
        count = 0
        for at in range(features.count):
            cell = features.cells[at]
            if features.risk[cell] == 0.0:
                continue
            promise, place = self._network.promise(at), count
            while place and promises[place - 1] < promise - 1e-9:
                promises[place] = promises[place - 1]
                self._cells[first + place] = self._cells[first + place - 1]
                self._risks[first + place] = self._risks[first + place - 1]
                place -= 1
            promises[place] = promise
            self._cells[first + place], self._risks[first + place] = cell, features.risk[cell]
            count = min(count + 1, most)
        while count > 1 and promises[count - 1] < promises[0] - margin:
            count -= 1
        return count

    def _save(self, level: int, logs: float) -> None:
        saved: Clues = self._saved[level]
        saved.copy(self._clues)
        self._log_layouts[level] = logs

    def _restore(self, level: int) -> None:
        self._clues.copy(self._saved[level])

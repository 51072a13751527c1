"""Plays games, and writes down each position with what its chance of winning should be.

A game here cannot be lost: a guess is made safe by drawing the mines again, and its risk goes into
the target. A target is `base + factor * value(next example)`. Where one cell is opened, `base`
holds the exact mean over its numbers less the estimate for the number that came, so that the luck
of the draw cancels.
"""

import math
import random
from array import array

import numpy as np

import minewise as mw
from minewise.bot.mind import EFFORTS, NO_FURTHER, Mind
from minewise.bot.shapes import ROW
from minewise.engine import Cell
from minewise.engine.chance import Chance
from minewise.engine.grid import count_in_blocks
from minewise.solver.clues import padded_size

# Mostly expert, with enough of the rest that the network does not learn that size alone.
SIZES = ["expert"] * 22 + ["9x9/10", "16x16/40", "16x16/56", "30x20/130", "12x12/32", "40x30/200"]
WEIGHED = 10  # Guesses in each example for the ranking.
_LONG_SHOTS = 3
_BRANCHES = 2
_SINGLE_STEPS = 3  # After a guess, this many cells are opened one at a time.
_WAVES_IN_A_STEP = 4
_DIGITS = bytes((ord("0") + count) % 256 for count in range(256))

# How far a target follows the play, rather than the network's own estimate.
_TRUST_IN_A_MEAN = 0.75
TRUST_IN_A_DRAW = 0.5


class Examples:
    def __init__(self, weights: list[float], seed: int) -> None:
        self._mind = Mind(padded_size(40, 30), weights)
        self._random = random.Random(seed)
        self.rows = bytearray()
        self.counts = array("i")
        self.summaries = bytearray()
        self.targets = array("f")
        """For each: base, factor and trust. With no trust, it only serves the one before it."""
        self.guess_rows = bytearray()
        self.guess_chances = array("f")

    def play(self) -> None:
        size = mw.Size.parse(self._random.choice(SIZES))
        rules, start = self._random.choice([("classic", (0, 0)), ("modern", (3, 3))])
        layout = mw.generate(size, rules=rules, start=start, seed=self._random.getrandbits(60))
        self._width, self._mines = layout.width, layout.mines
        symbols = bytearray(b"." * size.cells)
        self._follow(symbols, layout.mask, self._place(start), is_branch=False)

    def _follow(self, symbols: bytearray, mask: bytes, opened: int, *, is_branch: bool) -> None:
        numbers = self._numbers(mask)
        symbols[opened] = numbers[opened]
        branches: list[tuple[bytearray, int]] = []
        steps = 0
        while self._take_up(symbols):
            safe = self._safe_cells(symbols)
            if len(self.targets) < 3 * len(self.counts):
                self.targets.extend(self._finish_target())
            self._write_position()
            if chance := self._endgame(is_stuck=not safe):
                self.targets.extend([chance, 0, 1])
                break
            steps += 1
            if safe and is_branch and steps > _SINGLE_STEPS:
                self.targets.extend([0, 0, 0])
                break
            if safe and steps <= _SINGLE_STEPS and len(safe) < 5:
                cell = self._random.choice(safe)
                self._pending = self._weigh(cell, 0.0), 1.0, _TRUST_IN_A_MEAN
                symbols[self._place(cell)] = numbers[self._place(cell)]
            elif safe:
                self._pending = math.nan, 1.0, TRUST_IN_A_DRAW
                self._open_waves(symbols, numbers, safe, 1 if steps <= 2 else _WAVES_IN_A_STEP)
            else:
                guesses = self._guesses(is_branch)
                if is_branch:
                    self.targets.extend([guesses[0][0], 0, _TRUST_IN_A_MEAN])
                    break
                for _, cell, _ in self._random.choices(
                    guesses[:6], k=_BRANCHES * (len(guesses) > 1)
                ):
                    branches.append((symbols.copy(), self._place(cell)))
                chance, cell, risk = guesses[0]
                self._pending = chance, 1 - risk, _TRUST_IN_A_MEAN
                if mask[self._place(cell)]:
                    mask = self._redraw(symbols, self._place(cell))
                    numbers = self._numbers(mask)
                symbols[self._place(cell)] = numbers[self._place(cell)]
                steps = 0
        else:
            if len(self.targets) < 3 * len(self.counts):
                self.targets.extend([0, 0, 0])
        for before, place in branches:
            self._follow(before, self._redraw(before, place), place, is_branch=True)

    def _finish_target(self) -> list[float]:
        mean, factor, trust = self._pending
        drawn = self._mind.network.win_chance()
        return [0.0 if math.isnan(mean) else mean - factor * drawn, factor, trust]

    def _write_position(self) -> None:
        rows, summary = self._mind.features.copy_out()
        self.rows += np.frombuffer(rows).astype(np.float16).tobytes()
        self.counts.append(self._mind.features.count)
        self.summaries += summary

    def _endgame(self, *, is_stuck: bool) -> float | None:
        effort = EFFORTS["default"]
        return self._mind.exact_chance(effort.layouts if is_stuck else 400, effort.endgame_work)

    def _guesses(self, is_branch: bool) -> list[tuple[float, Cell, float]]:
        """Each one's chance of winning, cell and risk, the best first."""
        mind, place = self._mind, self._mind.core.clues.place
        odds = np.frombuffer(mind.core.odds(self._symbols)[0])
        if forced := mind.forced_guess():
            return self._best_first([(forced, float(odds[self._place(place(forced))]))])
        if is_branch:
            return self._best_first(mind.lookahead.candidates(5, 0.04))
        ranked = mind.lookahead.candidates(32, 1.0)
        likely, others = ranked[: WEIGHED - _LONG_SHOTS], ranked[WEIGHED - _LONG_SHOTS :]
        tried = likely + self._random.sample(others, min(_LONG_SHOTS, len(others)))
        rows = np.frombuffer(mind.features.copy_out()[0]).reshape(-1, ROW)
        rows = rows[[mind.features.row_of(cell) for cell, _ in tried]]
        guesses = [(self._weigh(place(cell), risk), place(cell), risk) for cell, risk in tried]
        if len(guesses) == WEIGHED:
            self.guess_rows += rows.astype(np.float32).tobytes()
            self.guess_chances.extend(chance for chance, _, _ in guesses)
        return sorted(guesses, key=lambda guess: -guess[0])

    def _best_first(self, guesses: list[tuple[int, float]]) -> list[tuple[float, Cell, float]]:
        cells = [(self._mind.core.clues.place(cell), risk) for cell, risk in guesses]
        return sorted(((self._weigh(cell, risk), cell, risk) for cell, risk in cells), reverse=True)

    def _open_waves(self, symbols: bytearray, numbers: bytes, safe: list[Cell], waves: int) -> None:
        for wave in range(waves):
            if wave:
                self._symbols = bytes(symbols)
                self._solve(self._symbols)
                safe = self._safe_cells(symbols)
            for row, column in safe:
                symbols[row * self._width + column] = numbers[row * self._width + column]

    def _take_up(self, symbols: bytearray) -> bool:
        self._symbols = bytes(symbols)
        return self._mind.take_up(self._symbols, self._width, self._mines)

    def _safe_cells(self, symbols: bytearray) -> list[Cell]:
        _, safe, mines = self._mind.core.odds(self._symbols)
        for cell in mines:
            symbols[self._place(cell)] = ord("*")
        return sorted(safe)

    def _weigh(self, cell: Cell, risk: float) -> float:
        return self._mind.lookahead.weigh(self._mind.core.clues.index(*cell), risk, NO_FURTHER, 0)

    def _redraw(self, symbols: bytearray, spared: int) -> bytes:
        self._solve(bytes(symbols[:spared] + b"S" + symbols[spared + 1 :]))
        return self._mind.core.draw(Chance(self._random.getrandbits(60)))

    def _solve(self, symbols: bytes) -> None:
        self._mind.core.clues.load(symbols, self._width, len(symbols) // self._width, self._mines)
        self._mind.core.solve(True)

    def _numbers(self, mask: bytes) -> bytes:
        return count_in_blocks(mask, self._width).translate(_DIGITS)

    def _place(self, cell: Cell) -> int:
        return cell[0] * self._width + cell[1]

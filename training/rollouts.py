"""Estimates a bot's chance of winning, from fewer games than counting its wins would need.

A game here cannot be lost. When a guess hits a mine, the mines are sampled again to fit, and play
goes on. The game's result is the product of the chances of surviving its guesses, times the exact
chance of winning its endgame. That has the same mean as a win or a loss, and far less variance.
"""

import math
import statistics
from collections.abc import Sequence
from functools import lru_cache

from minewise.bot.search import Effort, Guess, GuessSearch
from minewise.engine import Cell, Layout, Rules, Size
from minewise.engine.dealing import free_cells
from minewise.engine.grid import count_in_blocks
from minewise.engine.splitmix import SplitMix64
from minewise.generator.logic_player import LogicPlayer
from minewise.solver.clues import padded_size
from minewise.solver.solver import Solver


class Rollouts:
    """Games on boards of one size, by the bot with these weights and this effort."""

    def __init__(self, size: Size, weights: list[float], effort: Effort) -> None:
        assert size.mines is not None
        self._size, self._mines, self._effort = size, size.mines, effort
        self._search = GuessSearch(padded_size(size.width, size.height), weights)
        self._cached_guess = lru_cache(100_000)(self._guess)

    def win_chance(self, layout: Layout, seed: int) -> float:
        """Return the result of one game, from the layout's start."""
        assert layout.start
        survival, rng = 1.0, SplitMix64(~seed)
        with LogicPlayer(layout.width, layout.height, *layout.start) as player:
            player.load(layout.mask)
            player.play()
            while player.safe_left:
                symbols = player.symbols()
                guess, risk = self._cached_guess(symbols)
                if guess.win_chance is not None:
                    return survival * guess.win_chance
                survival *= 1 - risk
                if not player.guess(*guess.cell):
                    solver, old = self._search.solver, player.mask()
                    player.load(redraw_near(solver, self._size, symbols, guess.cell, old, rng))
                    player.guess(*guess.cell)
        return survival

    def _guess(self, symbols: bytes) -> tuple[Guess, float]:
        search, width = self._search, self._size.width
        if not search.load(symbols, width, self._mines):
            raise ValueError(f"{self._size} has positions that are past the solver's budget")
        odds = search.solver.odds()
        guess = search.guess(self._effort)
        return guess, odds[guess.cell[0] * width + guess.cell[1]]


def redraw(solver: Solver, size: Size, symbols: bytes, safe: Cell, rng: SplitMix64) -> bytes:
    """Return the mask of a random layout that fits a position, and has no mine in `safe`."""
    assert size.mines is not None
    at = safe[0] * size.width + safe[1]
    solver.clues.load(symbols[:at] + b"S" + symbols[at + 1 :], size.width, size.height, size.mines)
    solver.solve(True)
    return solver.sample(rng)


def redraw_near(
    solver: Solver, size: Size, symbols: bytes, safe: Cell, old: bytes, rng: SplitMix64
) -> bytes:
    """Return a layout as `redraw` does, with as many of the `old` one's floating mines as fit.

    Nothing is known of the floating cells, which touch no number, so their old mines are as random
    as new ones. Keeping them lets two bots that guess differently go on to meet the same board.
    """
    mask = bytearray(redraw(solver, size, symbols, safe, rng))
    numbers_near = count_in_blocks(bytes(symbol in b"012345678" for symbol in symbols), size.width)
    guessed = safe[0] * size.width + safe[1]
    floating = [
        at
        for at, symbol in enumerate(symbols)
        if symbol == ord(".") and not numbers_near[at] and at != guessed
    ]
    mines = sum(mask[at] for at in floating)
    floating.sort(key=lambda at: rng.fraction() - old[at])
    for place, at in enumerate(floating):
        mask[at] = place < mines
    return bytes(mask)


def layout_for(size: Size, rules: Rules, start: Cell, seed: int) -> Layout:
    """Return a uniformly random layout. With one seed, all starts share nearly all their mines.

    The mines are the first cells of a random order that the start allows.
    """
    kept_free = free_cells(size, start) if rules.first_move == "area" else [start]
    free = {row * size.width + column for row, column in kept_free}
    rng, mask, laid = SplitMix64(seed), bytearray(size.cells), 0
    while laid != size.mines:
        at = rng.below(size.cells)
        if not mask[at] and at not in free:
            mask[at] = 1
            laid += 1
    return Layout(size.width, size.height, bytes(mask), start)


def with_margin(results: Sequence[float]) -> str:
    """Return the mean of some results as a percentage, with its 95% margin of error."""
    margin = 1.96 * statistics.stdev(results) / math.sqrt(len(results))
    return f"{100 * statistics.fmean(results):7.3f} ± {100 * margin:.3f}"

"""A move should cost what it changes, so each figure's peer is the same work on a small board."""

import time

from benchmarks.measuring import compare
from minewise import Game, Layout

ROUNDS = 5


def striped(side: int) -> Game:
    """Every other row is mines, so that no click cascades."""
    return Game(Layout(side, side, (b"\1" * side + b"\0" * side) * (side // 2)))


def single_move_us(side: int) -> float:
    game = striped(side)
    cells = [(row, column) for row in range(0, 18, 2) for column in range(20)]
    began = time.perf_counter()
    for row, column in cells:
        game.flag(row, column)
        game.open(row + 1, column)
        game.chord(row + 1, column)
    return (time.perf_counter() - began) / (3 * len(cells)) * 1e6


def cascade_us_per_cell(side: int) -> float:
    game = Game.new(f"{side}x{side}/3", seed=1)
    began = time.perf_counter()
    game.open(side // 2, side // 2)
    elapsed = time.perf_counter() - began
    assert game.status == "won"
    return elapsed / side**2 * 1e6


def main() -> None:
    small, large = (min(single_move_us(side) for _ in range(ROUNDS)) for side in (20, 1000))
    compare("a one-cell move on 1000x1000", large, "20x20", small, "us")
    small, large = (min(cascade_us_per_cell(side) for _ in range(ROUNDS)) for side in (100, 1000))
    compare("clearing 1000x1000 in one click, for each cell", large, "100x100", small, "us")

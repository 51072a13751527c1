"""A whole game's review against ms_toollib's odds at each of its moves."""

import statistics

import ms_toollib

import minewise as mw
from benchmarks.measuring import seconds, speed_up
from benchmarks.positions import for_toollib
from minewise.engine import Cell


def played(size: str, seed: int, *, careful: bool) -> mw.Game:
    """A won game. The player works outward from the last click, as people do, and each guess
    happens to be safe. A careless one opens the nearest safe cell, provable or not."""
    game = mw.Game.new(size, seed=seed)
    last = game.height // 2, game.width // 2
    game.open(*last)
    assert game.layout

    def distance(cell: Cell) -> int:
        return (cell[0] - last[0]) ** 2 + (cell[1] - last[1]) ** 2

    while not game.over:
        analysis = mw.analyze(game.position)
        choices = sorted(analysis.safe) if careful else []
        choices = choices or [c for c in game.position.hidden if c not in game.layout.mine_cells]
        if careful and not analysis.safe:
            choices = [min(choices, key=lambda cell: round(analysis.probability(*cell), 9))]
        last = min(choices, key=distance)
        game.open(*last)
    return game


def review_and_read(game: mw.Game) -> tuple[object, ...]:
    found = mw.review(game)
    return found.sentence(), [(step.cell, step.risk, step.verdict) for step in found.steps]


def race(name: str, games: list[mw.Game]) -> None:
    ours, theirs = [], []
    for game in games:
        views = [for_toollib(step.position) for step in mw.review(game).steps]
        odds, mines = ms_toollib.cal_probability_onboard, float(game.mines)
        theirs.append(sum(seconds(odds, view, mines) for view in views))
        ours.append(seconds(review_and_read, game))
    speed_up(name, statistics.median(ours), "ms_toollib's odds", statistics.median(theirs), 5)
    closest = min(zip(ours, theirs, strict=True), key=lambda pair: pair[1] / pair[0])
    speed_up(f"{name}, closest", closest[0], "ms_toollib's odds", closest[1], 5)


def main() -> None:
    race("expert, careful play", [played("expert", seed, careful=True) for seed in range(20)])
    race("expert, careless play", [played("expert", seed, careful=False) for seed in range(20)])

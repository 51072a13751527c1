"""The estimates that versions of the bot are compared by."""

import statistics
from collections import Counter

import pytest

import minewise as mw
from minewise.bot.search import EFFORTS
from minewise.bot.weights import fitted_weights
from minewise.engine.splitmix import SplitMix64
from minewise.simulation.playout import play
from minewise.solver.clues import padded_size
from minewise.solver.solver import Solver
from training.rollouts import Rollouts, layout_for, redraw_near

CLASSIC, MODERN = mw.Rules.named("classic"), mw.Rules.named("modern")


def test_a_rollout_has_the_mean_of_real_games_and_less_variance():
    size = mw.Size.parse("6x6/7")
    layouts = [layout_for(size, CLASSIC, (0, 0), seed) for seed in range(1000)]
    rollouts = Rollouts(size, fitted_weights("small"), EFFORTS["default"])
    chances = [rollouts.win_chance(layout, seed) for seed, layout in enumerate(layouts)]
    wins = [float(play(layout, (0, 0)).won) for layout in layouts]
    assert statistics.fmean(chances) == pytest.approx(statistics.fmean(wins), abs=0.03)
    assert statistics.variance(chances) < statistics.variance(wins) / 2


def test_every_layout_that_a_start_allows_is_equally_likely():
    size = mw.Size.parse("4x2/2")
    drawn = Counter(layout_for(size, MODERN, (0, 0), seed).mine_cells for seed in range(1200))
    assert all(column > 1 for mines in drawn for _, column in mines)
    assert list(drawn.values()) == pytest.approx([200] * 6, abs=40)


def test_a_layout_drawn_near_an_old_one_is_uniform_and_keeps_its_floating_mines():
    size, solver, rng = mw.Size.parse("6x1/3"), Solver(padded_size(6, 1)), SplitMix64(1)
    # The 1 makes its neighbour a mine, and the guess at the far end has hit another.
    olds = [b"\0\1\1\0\0\1", b"\0\1\0\1\0\1", b"\0\1\0\0\1\1"] * 400
    news = [redraw_near(solver, size, b"1.....", (0, 5), old, rng) for old in olds]
    assert all(new[old.index(1, 2)] for old, new in zip(olds, news, strict=True))
    assert set(news) == {b"\0\1\1\1\0\0", b"\0\1\1\0\1\0", b"\0\1\0\1\1\0"}
    assert list(Counter(news).values()) == pytest.approx([400] * 3, abs=50)

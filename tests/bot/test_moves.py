import hashlib
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from statistics import fmean

import pytest

import minewise as mw
from benchmarks.positions import guesses, without_known_mines
from minewise import messages
from minewise.bot import EFFORTS
from minewise.bot.search import borrow_search
from minewise.messages.numbers import percent
from minewise.solver.analysis import symbols_of
from tests.support.brute_force import position_of

saved_guesses = cache(guesses)


def blank(size):
    return mw.Game.new(size).position


def on_expert(picture):
    """A picture in the top left corner of an otherwise hidden expert board."""
    rows = [*picture.split(), *[""] * 16][:16]
    return mw.Position(tuple(row.ljust(30, ".") for row in rows), 99)


@pytest.mark.parametrize(
    ("boards", "effort", "signature"),
    [
        ((300,), "default", "a3ed3fd0de08"),
        ((300,), "deep", "c43718e6545e"),
        ((200, "9x9/15"), "default", "9f303d879230"),
    ],
    ids=["expert", "expert, deep", "small"],
)
def test_its_play_is_unchanged(boards, effort, signature):
    """A refactor keeps these. A change in play states new ones, and measures the bot again."""
    moves = [mw.best_move(position, effort=effort) for position in saved_guesses(*boards)]
    assert hashlib.sha256(repr(moves).encode()).hexdigest()[:12] == signature


def test_the_first_move_follows_the_rules():
    firsts = {rules: mw.best_move(blank("expert"), rules) for rules in ("classic", "modern")}
    assert firsts == {"classic": (0, 0), "modern": (3, 3)}
    assert mw.judge(blank("expert"), "unprotected").risk == pytest.approx(99 / 480)


def test_a_proven_cell_comes_first_even_under_a_wrong_flag():
    choice = mw.judge(position_of(".F. 121", 2))
    assert (choice.cell, choice.risk, choice.reason) == ((0, 1), 0, "proven")


def test_flags_and_marked_mines_change_no_guess():
    for position in saved_guesses(300)[:80]:
        flagged = mw.Position(tuple(row.replace(".", "F", 1) for row in position.rows), 99)
        moves = {mw.best_move(one) for one in (position, without_known_mines(position), flagged)}
        assert len(moves) == 1


@pytest.mark.parametrize("picture", [".3* .6* ***", ".1. .4. ***"], ids=["certain", "possible"])
def test_an_unavoidable_50_50_is_taken_at_once(picture):
    choice = mw.judge(on_expert(picture))
    assert choice.reason == "forced"
    assert choice.cell in {(0, 0), (1, 0)}


def test_a_guess_that_it_calls_forced_is_nearly_always_the_best():
    """Checked on endgames, where the best is known."""
    is_best = []
    for position in saved_guesses(1500):
        with borrow_search(30, 16) as search:
            search.load(symbols_of(position), 30, 99)
            if (best := search.exact_chance()) and (cell := search.forced_guess()):
                search.load(symbols_of(position), 30, 99)
                search.exact_chance()
                is_best.append(search.endgame.wins_with(cell, 10**8) / search.layouts.count == best)
    assert sum(is_best) > 0.99 * len(is_best) > 100


def test_a_50_50_that_a_later_number_may_settle_is_left():
    assert mw.judge(on_expert("01.. 01.. 11..")).risk < 0.3


def test_its_reason_matches_the_odds():
    reasons = set()
    for position in saved_guesses(300):
        choice, analysis = mw.judge(position), mw.analyze(position)
        extra = choice.risk - analysis.probability(*analysis.safest[0])
        reasons.add(choice.reason)
        assert choice.risk == analysis.probability(*choice.cell) < 1
        assert (choice.win_chance is not None) == (choice.reason == "endgame")
        if choice.reason in ("safest", "helps", "worth-the-risk"):
            assert (extra > 0.005) == (choice.reason == "worth-the-risk")
    assert reasons == {"endgame", "forced", "safest", "helps", "worth-the-risk"}


@pytest.mark.parametrize("lang", messages.LANGUAGES)
def test_a_hint_names_its_choice_where_a_guess_is_forced(lang):
    for position in saved_guesses(300)[:60]:
        lesson, choice = mw.lesson(position, lang), mw.judge(position)
        row, column = choice.cell
        assert lesson.choice == lesson.cells[0] == choice.cell
        assert set(mw.analyze(position).safest) <= set(lesson.cells)
        assert messages.text("hints.full-place", lang, row=row + 1, column=column + 1) in (
            lesson.opening
        )
        advice = lesson.opening.partition("%")[2]  # What follows the safest cells' risk.
        assert re.search(rf"(?<![\d.,]){percent(choice.risk, lang)}\s?%", advice)
        assert not re.search("[{}]", lesson.opening)


def test_in_an_endgame_the_hint_gives_the_chance_of_winning():
    assert "wins 50% of the time" in mw.lesson(position_of(".. 11", 1)).opening


def test_a_plainly_worse_guess_is_not_as_good():
    choice = mw.judge(on_expert("1"))
    assert choice.is_as_good((15, 29))
    assert not choice.is_as_good((1, 1))


def test_threads_do_not_disturb_each_other():
    positions = saved_guesses(300)[:60]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(mw.best_move, positions)) == list(map(mw.best_move, positions))


def early_guesses(size):
    """Later in a game on a huge board there is always a 50/50, and the network is not asked."""
    for seed in range(8):
        game = mw.Game(mw.generate(size, rules="classic", start=(0, 0), seed=seed), "classic")
        game.open(0, 0)
        while not (game.over or mw.analyze(game.position).safe):
            yield game.position
            game.open(*mw.best_move(game.position))


def safeties(positions, effort):
    """For each guess that the network picks, its chance of being safe over the safest cell's."""
    for position in positions:
        analysis = mw.analyze(position)
        choice = mw.judge(position, effort=effort)
        if choice.reason not in ("forced", "endgame"):
            yield (1 - choice.risk) / (1 - analysis.probability(*analysis.safest[0]))


@pytest.mark.parametrize("effort", EFFORTS)
@pytest.mark.parametrize("size", ["100x100/2000", "150x120/2500", "1x60/12"])
def test_it_guesses_sanely_on_boards_unlike_those_it_was_fitted_to(size, effort):
    assert min(safeties(early_guesses(size), effort)) > 0.75


@pytest.mark.parametrize("effort", EFFORTS)
def test_its_guesses_are_near_the_safest_on_average_where_most_cells_are_mines(effort):
    """One guess may be far riskier there. Forbidding that won no more games on dense boards."""
    assert fmean(safeties(guesses(40, "30x16/300"), effort)) > 0.85


def test_past_the_solvers_budget_it_still_moves():
    layout = mw.generate("31x31/200", rules="unprotected", seed=3)
    game = mw.Game(layout, "survey")
    for cell in ((r, c) for r in range(1, 31, 2) for c in range(1, 31, 2)):
        game.open(*cell)
    rows = tuple(re.sub("[015678]", "2", row) for row in game.position.rows)
    position = mw.Position(tuple(row.replace("*", "3") for row in rows), 230)
    assert not mw.analyze(position).exact
    assert position[mw.best_move(position)] == "."


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((position_of("1.", 1),), "No cell is left"),
        ((blank("beginner"), "modern", "hard"), "'hard' is not one of the bot's effort"),
        ((blank("beginner"), "chess"), "chess"),
        (("1.",), "position"),
        ((mw.Position(("2.", ".1"), 3),), "impossible"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(mw.MinewiseError, match=cause):
        mw.best_move(*arguments)


def test_of_cells_that_win_equally_often_a_hint_recommends_the_safest():
    picture = """
        ............2000 ..42112.3.4.2000 ...1002232432000 4.31012.11..1000 .32112.211332111
        2.11.211001.11.1 2211111110111111 .100002.20000000 2200014.30000000 .10002..20011100
        110013.31001.100 00001.2211011100 00001111.1011100 000000023312.200 11000001..23.321
        .100000123.22.2."""
    lesson = mw.lesson(mw.Position(tuple(picture.split()), 40))
    assert lesson.choice in {(0, 4), (0, 7)}
    assert "at 7.7% risk. With best play, that wins 30.8%" in lesson.opening

import numpy as np
import pytest

import minewise as mw
from minewise.engine import Setup
from minewise.simulation.job import Job
from minewise.simulation.playing import play_ours, play_theirs
from tests.simulation import bots


def by_hand(bot, seed, *choices):
    """As a user would play it, to the engine's own end: the first layout, and the game."""
    size, rules, boards = choices
    game, layout, guesses = mw.Game.new(size, rules=rules, boards=boards, seed=seed), None, -1
    while game.safe_left and not game.over and not game.errors:
        guesses += not mw.analyze(game.position).safe or not game.moves
        game.open(*bot(game.position))
        layout = layout or game.layout
    if not game.safe_left:
        for cell in game.layout.mine_cells:
            game.flag(*cell)
    return layout.id, game.status == "won" and not game.errors, guesses


SETUPS = [
    ("8x8/14", "modern", "random"),
    ("8x8/12", "classic", "random"),
    ("7x5/6", "unprotected", "random"),
    ("6x6", "flag-all", "random"),
    ("5x5", "survey", "random"),
    ("4x3/1", "survey", "random"),
    ("3x3/2", "modern", "random"),
    ("9x1/2", "classic", "random"),
    ("8x8/14", "modern", "no-guess"),
    ("8x8/14", "modern", "evil"),
    ("7x7/12", "classic", "fair"),
]


@pytest.mark.parametrize(
    ("choices", "effort", "games"),
    [
        *((choices, "default", 20) for choices in SETUPS),
        (SETUPS[1], "deep", 20),
        (("expert", "classic", "random"), "default", 4),
    ],
)
def test_our_fast_game_is_the_one_that_best_move_plays(choices, effort, games):
    job = Job.choose(Setup.choose(*choices), effort=effort)
    for seed in range(games):
        played = play_ours(job, seed)
        expected = by_hand(lambda seen: mw.best_move(seen, choices[1], effort), seed, *choices)
        assert (played.id, played.won, played.our_guesses) == expected


@pytest.mark.parametrize("choices", SETUPS)
def test_a_users_game_is_the_one_they_would_play_and_ours_gets_its_board(choices):
    job = Job.choose(Setup.choose(*choices))
    for seed in range(12):
        starts = []
        won, _, fault = play_theirs(job, seed, bots.safest, starts.append)
        board = play_ours(job, seed, *starts).id
        assert (board, won, fault) == (*by_hand(bots.safest, seed, *choices)[:2], None)


def test_a_bot_that_only_guesses_when_forced_wins_every_fair_game():
    job = Job.choose(Setup.choose("7x7/15", "classic", "fair"))
    games = [play_ours(job, seed) for seed in range(10)]
    assert all(played.won for played in games)
    assert sum(played.our_guesses for played in games) > 10


def fault_of(answer):
    job = Job.choose(Setup.choose("4x3/11", "classic"))  # Any first cell wins.
    won, _, fault = play_theirs(job, 1, lambda position: answer, lambda cell: None)
    assert won == (fault is None)
    return fault and fault.kind


@pytest.mark.parametrize("answer", [(2, 3), [0, 0], np.array([1, 2]), (np.int8(1), np.int64(1))])
def test_any_pair_of_whole_numbers_is_a_cell(answer):
    assert fault_of(answer) is None


@pytest.mark.parametrize(
    "answer", [None, 5, "12", b"\1\2", (1,), (1, 2, 3), (1.0, 2.0), (True, False), {1, 2}, range(9)]
)
def test_nothing_else_is_a_cell(answer):
    assert fault_of(answer) == "not-a-cell"


@pytest.mark.parametrize("answer", [(3, 0), (0, 4), (-1, 0), (0, -1), (10**100, 0)])
def test_a_cell_off_the_board_is_a_fault(answer):
    assert fault_of(answer) == "off-board"

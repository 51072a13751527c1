import pytest

import minewise as mw
from minewise.engine import Event, Playback, Setup
from minewise.figures import game_figures, measure
from minewise.session import Sitting
from tests.support.boards import layout_of

LAYOUT = layout_of("...*. ..... ..*..")


def sitting_of(*moves, rules="modern"):
    """A move each second."""
    sitting = Sitting.on_layout(LAYOUT, rules)
    for second, (action, *cell) in enumerate(moves):
        sitting.play(action, tuple(cell), ms=1000 * second, question_marks=True)
    return sitting


def clicks(*moves):
    figures = game_figures(sitting_of(*moves).record)
    return figures.left, figures.right, figures.chord, figures.effective, figures.flagless


def test_a_lost_game_is_measured_up_to_its_loss():
    sitting = sitting_of(("open", 0, 0), ("flag", 2, 2), ("open", 2, 4), ("open", 0, 3))
    figures = game_figures(sitting.record)
    assert (figures.won, figures.seconds, figures.bbbv_solved, figures.bbbv) == (False, 3, 2, 3)
    assert (figures.bbbv_per_second, figures.ioe, figures.correctness) == (2 / 3, 0.5, 0.75)
    assert (figures.estimated_ms, figures.progress) == (4500, ((0, 1), (2000, 2), (3000, 2)))
    sitting.take_back()
    sitting.play("open", (0, 4), ms=9000)
    assert game_figures(sitting.record) == figures
    assert Playback(sitting.record).finish().result == sitting.result


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ([("flag", 2, 2), ("flag", 2, 2), ("chord", 0, 0), ("open", 0, 0)], (1, 0, 0, 1, True)),
        ([("flag", 2, 2), ("open", 0, 0)], (1, 1, 0, 2, False)),
        ([("open", 0, 0), ("open", 0, 0), ("flag", 0, 0)], (2, 1, 0, 1, True)),
        ([("open", 0, 0), ("flag", 1, 1), ("chord", 1, 1)], (1, 0, 1, 1, True)),
        ([("open", 0, 0), *[("flag", 2, 2)] * 4], (1, 4, 0, 2, False)),
        ([("open", 0, 0), ("open", 2, 3), ("flag", 2, 4), ("chord", 2, 3)], (2, 1, 1, 3, False)),
    ],
)
def test_clicks_of_a_game_played_here(moves, expected):
    assert clicks(*moves) == expected


def test_an_opening_is_solved_only_when_all_of_its_zeros_are_open():
    game = mw.Game(layout_of(".....*"))
    game.flag(0, 1)
    game.open(0, 0)
    assert measure(game).bbbv_solved == 0
    game.flag(0, 1)
    game.open(0, 1)
    figures = measure(game)
    assert (figures.won, figures.bbbv_solved, figures.bbbv_per_second) == (True, 1, None)


def test_a_wrong_claim_that_shows_the_board_solves_nothing():
    sitting = sitting_of(("open", 0, 4), ("open", 0, 3), ("flag", 0, 0), rules="survey")
    assert game_figures(sitting.record).bbbv_solved == 1
    assert Playback(sitting.record).finish().result == sitting.result


def test_a_loss_stands_when_a_fair_board_has_since_moved_the_mine():
    record = sitting_of(("open", 0, 0)).record
    record.events += [Event("hint", 5), Event("open", 9, (0, 4)), Event("undo", 9)]
    playback = Playback(record)
    assert [(step.opened, step.exploded) for step in playback] == [(8, False), (0, True)]
    assert playback.result == Sitting(record).result


def test_playback_knows_the_rescued_guesses():
    sittings = [Sitting.new(Setup.choose("4x4/7", "classic", "fair"), seed) for seed in range(20)]
    for sitting in sittings:
        sitting.play("open", (0, 0))
        sitting.play("open", (3, 3))
        steps = Playback(sitting.record)
        assert [at for at, step in enumerate(steps) if step.rescued] == sitting.game.rescued
    assert any(sitting.game.rescued for sitting in sittings)

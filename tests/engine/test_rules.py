import pytest

from minewise import RULE_SETS, Game, Layout, MinewiseError
from tests.support.boards import game_on, seen

CASCADING = ["modern", "classic", "unprotected", "flag-all"]


def states(game):
    return [
        [game.look(row, column).state for column in range(game.width)] for row in range(game.height)
    ]


def test_an_open_cell_counts_all_eight_neighbours():
    game = game_on("***. *.*. ***.")
    game.open(1, 1)
    assert seen(game) == ".... .8.. ...."


def test_a_count_does_not_wrap_round_the_edge():
    game = game_on("...* .... *...", "survey")
    game.open(1, 0)
    game.open(0, 0)
    game.open(2, 3)
    assert seen(game) == "0... 1... ...0"


@pytest.mark.parametrize("rules", CASCADING)
def test_a_zero_opens_its_neighbours(rules):
    game = game_on("...*. ..... ...*.", rules)
    game.open(0, 0)
    assert seen(game) == "001.. 002.. 001.."
    assert game.status == "playing"


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("modern", "00F...."),
        ("classic", "00F...."),
        ("unprotected", "00F...."),
        ("flag-all", "00F01.."),
    ],
)
def test_a_cascade_stops_at_a_flag_or_spreads_past_it(rules, expected):
    game = game_on(".....*.", rules)
    game.flag(0, 2)
    game.open(0, 0)
    assert seen(game) == expected


def test_a_flagged_cell_does_not_open_and_an_open_cell_takes_no_flag():
    game = game_on("*..*")
    game.flag(0, 0)
    game.open(0, 0)
    assert game.status == "ready"
    game.open(0, 1)
    game.flag(0, 1)
    assert (seen(game), len(game.moves)) == ("F1..", 4)


def test_the_counter_goes_below_zero():
    game = game_on("*...")
    for column in range(3):
        game.flag(0, column)
    assert game.counter == -2


def test_a_chord_needs_exactly_that_many_flags():
    game = game_on("*... .... ...*")
    game.open(1, 1)
    game.chord(1, 1)
    assert seen(game) == ".... .1.. ...."
    game.flag(0, 0)
    game.flag(0, 1)
    game.chord(1, 1)
    assert seen(game) == "FF.. .1.. ...."
    game.flag(0, 1)
    game.chord(1, 1)
    assert game.status == "won"


def test_a_chord_on_a_wrong_flag_loses_and_shows_it():
    game = game_on("*..* ...* ....")
    game.open(1, 0)
    game.flag(0, 1)
    game.flag(0, 3)
    game.chord(1, 0)
    assert game.status == "lost"
    assert states(game)[0] == ["exploded", "wrong-flag", "hidden", "flag"]
    assert game.look(1, 3).state == "mine"
    assert seen(game) == "*F.F 112* 001."


def test_a_win_flags_the_mines_and_then_nothing_changes():
    game = game_on("..* ...")
    game.open(0, 0)
    game.open(1, 2)
    assert (game.status, game.counter, seen(game)) == ("won", 0, "01F 011")
    game.flag(0, 2)
    assert (seen(game), len(game.moves), game.changed) == ("01F 011", 2, [])


def test_a_fixed_layout_is_played_as_it_is():
    game = game_on("*..", "modern")
    game.open(0, 0)
    assert game.status == "lost"


def test_flag_all_is_won_only_with_every_mine_flagged():
    game = game_on("..*", "flag-all")
    game.open(0, 0)
    assert game.status == "playing"
    game.flag(0, 2)
    assert game.status == "won"


def test_survey_opens_one_cell_and_has_no_chord():
    game = game_on("...*.*", "survey")
    game.open(0, 0)
    game.chord(0, 0)
    assert seen(game) == "0....."


def test_in_survey_an_opened_mine_is_an_error_that_stays():
    game = game_on("*.*", "survey")
    game.open(0, 0)
    game.flag(0, 0)
    game.open(0, 0)
    assert (game.status, game.errors, game.found, game.counter) == ("playing", 1, 1, 1)
    game.flag(0, 2)
    assert (game.status, game.errors, seen(game)) == ("won", 1, "*.*")
    assert states(game) == [["exploded", "hidden", "claimed"]]


def test_in_survey_a_claim_starts_the_game_and_is_final():
    game = game_on("*.*", "survey")
    game.flag(0, 0)
    game.flag(0, 0)
    game.open(0, 0)
    assert (game.status, game.errors, game.look(0, 0).state) == ("playing", 0, "claimed")


def test_in_survey_a_wrong_claim_loses_and_shows_the_solution():
    game = game_on("*..*", "survey")
    game.flag(0, 1)
    assert (game.status, seen(game)) == ("lost", "*11*")
    assert states(game) == [["mine", "wrong-claim", "open", "mine"]]


@pytest.mark.parametrize(("name", "rules"), RULE_SETS.items())
def test_mines_are_laid_at_once_only_where_the_first_move_may_be_one(name, rules):
    game = Game.new(rules=name, seed=1)
    assert (game.layout is None) == (name in ("modern", "classic"))
    game.open(0, 0)
    assert game.layout.mines == game.mines
    assert game.rules is rules


def test_one_click_clears_a_million_cells():
    game = Game.new("1000x1000/5", seed=1)
    game.open(500, 500)
    assert game.status == "won"


def test_a_move_on_a_huge_board_reports_only_its_own_cells():
    game = Game(Layout(1000, 1000, b"\1" + b"\0" * 999_999))
    game.open(0, 1)
    assert game.changed == [(0, 1)]


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (1, 0), (0, 3), (0.0, 0), ("0", 0), (None, 0)])
def test_a_cell_that_is_not_on_the_board_is_refused(cell):
    game = game_on("..*")
    with pytest.raises(MinewiseError, match=r"off the board|whole number"):
        game.open(*cell)
    assert game.moves == []


def test_other_mistakes_of_a_caller_are_named():
    with pytest.raises(MinewiseError, match=r"Game\.new for a size"):
        Game("expert")
    with pytest.raises(MinewiseError, match="open, flag, chord"):
        game_on("..*").play("dig", 0, 0)
    with pytest.raises(MinewiseError, match="move that lost"):
        game_on("..*").take_back()

import re

import pytest

import minewise as mw
from minewise import messages
from minewise.store.training import training
from tests.support.terminal import ENTER, ESCAPE


def go_to(cell):
    """The keys that take the cursor to a cell of a puzzle, from anywhere."""
    return "k" * 10 + "h" * 10 + "j" * cell[0] + "l" * cell[1]


def test_a_miss_is_proved_and_rated_once_and_the_game_waits(terminal, layout, pupil):
    screen = terminal("tui", *layout("*... .... ..**"), "--ascii", NO_COLOR="1").sees("z:Puzzles")
    screen.type("j ").sees("[1]. . .").type("z").sees("Rating 1000?", "Left to find: 1.", "1[2]1")
    assert "1-2-1" not in screen.text
    screen.type("jf ").sees(".[F].", "Not yet marked: 2.", "has your flag")
    screen.type("fh ").sees("Missed. That cell is certainly a mine.", "(1/", "1-2-1 pattern")
    screen.until(lambda: re.search(r"[A-Z]1[A-Z]2", screen.text))
    rating = pupil.get("/training")["overall"]["rating"]
    screen.type("i").sees("(2/", f"Rating {rating}?   Difficulty")
    screen.type("j ").sees("33.3%", "[x]")
    screen.type("kl ").sees("Solved!", "x[+].", "Press i to see why")
    overall = pupil.get("/training")["overall"]
    assert (overall["rating"], overall["attempts"], overall["solved"]) == (rating, 1, 0)
    screen.type(" ").sees("Left to find", f"Rating {rating}?\n")
    screen.type("g").sees("marked +").type(ESCAPE).sees("[1]. . .", "z:Puzzles")
    assert screen.type("q").exit_code() == 0
    [game] = pupil.get("/history")["games"]
    kinds = [event.kind for event in pupil.store.record(game["id"]).events]
    assert kinds == ["open", "pause", "resume", "pause"]


@pytest.mark.parametrize("lang", ["es", "zh"])
def test_the_mouse_solves_a_puzzle_and_every_page_fits(terminal, pupil, lang):
    def said(key):
        return messages.text(f"terminal.{key}", lang)

    screen = terminal("tui", "--theme", "1-2-1", "--lang", lang).sees("q:")
    x, y = screen.place_of("1[2]1")
    screen.click("right", x, y + 1)
    screen.sees("[⚑]").click("left", x + 2, y + 1)
    screen.sees(said("training.solved"), "[✓]", "? (+", f"n:{said('keys.next')}  t:")
    screen.click("left", screen.lines[23].index("n:"), 23)
    screen.sees(f"g:{said('keys.give-up')}").type("?")
    screen.sees(said("training.signs.supposed"), said("back")).type("q")
    screen.sees(f"t:{said('keys.theme')}").type("t").sees(said("training.mixture"), said("back"))
    screen.type(f"jjjjj{ENTER}").sees(said("training.no-mistakes"))
    assert screen.type("q").exit_code() == 0
    assert screen.is_usable()
    assert pupil.get("/training")["themes"]["1-2-1"]["solved"] == 1


def test_a_loss_leads_to_puzzles_of_the_pattern_that_was_missed(terminal, layout):
    screen = terminal("tui", *layout("... ... *.* ... .*."), "--ascii").sees("q:")
    screen.type(" jj ").sees("Game over", "The 1-2-1 pattern: press z")
    screen.type("z").sees("minewise - Puzzles - The 1-2-1 pattern", "Left to find")


def test_a_rush_ends_at_the_third_miss_and_proves_each(terminal, pupil):
    screen = terminal("tui", "--puzzles").sees("r:Rush").type("r").sees("Space:Start")
    screen.type(" ").sees("Solved: 0   Missed: 0/3")
    with training(pupil.store.scope) as stored:
        first, *missed = stored.rushes.run(stored.rushes.scores()[0].id).puzzles[:4]
    screen.type("".join(f"{go_to(cell)} " for cell in first.answers)).sees("Solved: 1 ")
    for puzzle in missed:
        hidden = mw.Puzzle.from_id(puzzle.id).position.hidden
        screen.type(f"{go_to(min(set(hidden) - set(puzzle.answers)))} ")
    screen.sees("A new best: 1 puzzle solved!", "Missed: 3/3")
    with training(pupil.store.scope) as stored:
        cards = stored.queue.tried()
    screen.type(" m").sees("Missed. That cell", "Missed: 3/3")
    with training(pupil.store.scope) as stored:
        assert stored.queue.tried() == cards  # To read a proof is no new try.
    summary = pupil.get("/training")
    assert (summary["rush_best"], summary["overall"]["attempts"]) == (1, 0)


def test_a_bad_theme_gets_one_line(terminal):
    screen = terminal("tui", "--theme", "121").sees("'121' is not a theme")
    assert screen.exit_code() == 2

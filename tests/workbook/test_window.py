"""Both files in a LibreOffice window, with real clicks, real keys and the screen's colours."""

import pytest

from minewise.workbook.styles import LOST, MODERN_LOOKS, SURVEY_LOOKS, TILE, USED_INPUT, WON
from tests.support.boards import layout_of
from tests.workbook.comparing import layout_in
from tests.workbook.office import until, window_in

LAYOUT = layout_of("*....... ..*..... ........ .....*.. ........ .......*")
UNTOUCHED = ("........",) * 6


@pytest.fixture(scope="module")
def window(tmp_path_factory):
    with window_in(tmp_path_factory.mktemp("window")) as window:
        yield window


def click(window, row, column, button):
    window.click(window.middle("Board", row, column), button)


def wait_for_look(window, row, column, style):
    """The fill is the commonest colour in a cell, and the ink is among the rest."""
    until(lambda: window.colours("Board", row, column)[0], style["bg_color"])
    assert style["font_color"] in window.colours("Board", row, column)


def press_restart(window):
    left, top, width, height = window.calc.box("Difficulty", 0, -6)
    window.click((left + width // 2, top + height // 2))


@pytest.mark.parametrize(
    ("lang", "won"),
    [
        ("en", "You win\nFound 4/4 · 1 error"),
        ("es", "Has ganado\nEncontradas 4/4 · 1 error"),
        ("zh", "你赢了\n已找到 4/4 · 1 次失误"),
    ],
)
def test_a_game_is_won_with_the_mouse_and_restarted_with_the_button(window, lang, won):
    window.load("xlsm", layout=LAYOUT, lang=lang)
    for column in range(3, -1, -1):
        click(window, 0, column, window.LEFT)
    click(window, 0, 0, window.RIGHT)  # Too late: the error stands.
    for mine in [(1, 2), (3, 5), (5, 7)]:
        click(window, *mine, window.RIGHT)
    until(lambda: window.calc.value("Status"), won)
    assert window.calc.rows("Board")[:2] == ("X211....", "..X.....")
    wait_for_look(window, 0, 0, {"bg_color": "#D40000", "font_color": "#FFFFFF"})
    for cell, look in {(1, 2): "C", (0, 1): "2"}.items():
        wait_for_look(window, *cell, SURVEY_LOOKS[look])
    until(lambda: window.colours("Status")[0], WON["bg_color"])

    press_restart(window)
    until(lambda: window.calc.rows("Board"), UNTOUCHED)
    assert layout_in(window.calc) != LAYOUT
    until(lambda: window.colours("Board", 0, 0), [TILE["bg_color"]])


def test_a_safe_cell_turns_black_when_it_is_claimed(window):
    window.load("xlsm", layout=LAYOUT)
    click(window, 2, 2, window.RIGHT)
    wait_for_look(window, 2, 2, {"bg_color": "#000000", "font_color": "#FFFFFF"})
    wait_for_look(window, 0, 0, SURVEY_LOOKS["*"])


def test_a_double_click_opens_its_cell_and_play_goes_on(window):
    window.load("xlsm", layout=LAYOUT)
    window.send("mousemove", *window.middle("Board", 0, 1), "click", "--repeat", 2, window.LEFT)
    click(window, 0, 0, window.RIGHT)
    until(lambda: window.calc.rows("Looks")[0], "C2......")


def test_the_cells_are_square(window):
    window.load("xlsm", seed=1)
    _, _, width, height = window.calc.box("Board")
    assert width == pytest.approx(height, abs=2)


def test_keys_drags_and_headers_open_nothing(window):
    window.load("xlsm", layout=LAYOUT)
    arrows = ["Right", "Down", "Left", "Up"]
    keys = [*arrows, *(f"{held}+{arrow}" for held in ("ctrl", "shift") for arrow in arrows)]
    for key in [*keys, "Return", "Tab", "Home", "End", "ctrl+End", "Next", "Prior"]:
        for start in ("Parking", "Difficulty"):
            window.calc.select(start)
            window.press(key)
    for held in ("Right", "Down"):
        window.send("key", "--delay", 0, *[held] * 9)
    window.press("ctrl+Home")

    here, there = window.middle("Board", 2, 2), window.middle("Board", 3, 4)
    window.send("mousemove", *here, "mousedown", 1, "sleep", 0.1, "mousemove", *there)
    window.send("sleep", 0.1, "mouseup", 1)
    _, top, _, _ = window.calc.box("Parking")
    window.calc.show_headers()
    x, y = window.middle("Board", 2, 2)
    for header in [(x, top + 5), (10, y)]:
        window.click(header)

    click(window, 4, 0, window.LEFT)  # Once this shows, all that came before has been handled.
    until(lambda: window.calc.rows("Board"), (*UNTOUCHED[:4], "0.......", "........"))


def test_the_difficulty_is_picked_from_its_list(window):
    window.load("xlsm", seed=1)
    window.click(window.middle("Difficulty"))
    window.press("alt+Down", "End", "Return")
    until(lambda: window.calc.value("Difficulty"), 10)
    assert window.calc.value("Percent") == 49


def test_a_click_does_not_scroll_a_large_board_away(window):
    window.load("xlsm", size="30x16", seed=1)
    window.calc.scroll_to(9, 6)
    window.click((200, 300))
    until(lambda: sum(row.count("1") for row in window.calc.rows("Used")), 1)
    until(window.calc.selection, "$A$1")
    assert window.calc.scrolled() == [9, 6]


def test_moves_are_typed_into_the_grid(window):
    window.load("xlsx", rules="modern", layout=layout_of("S..*. ...*. ...*."))
    for cell, letter in {(0, 3): "f", (2, 4): "F", (1, 4): "o", (2, 3): "o"}.items():
        window.click(window.middle("Moves", *cell))
        window.press(letter, "Return")
    until(lambda: window.calc.rows("Board"), ("002F.", "003*3", "002*F"))
    for cell, look in {(0, 3): "F", (2, 4): "W", (2, 3): "X", (1, 3): "*"}.items():
        wait_for_look(window, *cell, MODERN_LOOKS[look])
    until(lambda: window.colours("Status")[0], LOST["bg_color"])
    until(lambda: window.colours("Moves", 1, 1)[0], USED_INPUT["bg_color"])


def test_the_help_below_the_grid_does_not_complete_a_letter(window):
    window.load("xlsx", size="30x2", seed=1)
    for column, letter in enumerate("ofof"):
        window.click(window.middle("Moves", 0, column))
        window.press(letter, "Return")
    until(lambda: window.calc.rows("Moves")[0][:5], "ofof.")

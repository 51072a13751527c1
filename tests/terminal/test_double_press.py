"""The second half of a double press must not land on the board that the first half brought up."""

import sys

import pytest

from tests.support.terminal import ENTER, ESCAPE

WITH_STOPPED_CLOCK = """
from types import SimpleNamespace
from minewise.cli import main
from minewise.tui import app
from minewise.tui.training import screen

app.time = screen.time = SimpleNamespace(monotonic=lambda: 1000.0)
main()
"""


@pytest.fixture
def tui(terminal):
    """Every press counts as a quick one, however long a busy machine takes to deliver it."""
    command = [sys.executable, "-c", WITH_STOPPED_CLOCK]
    return lambda *arguments: terminal("tui", *arguments, command=command).sees("q:")


def test_two_presses_that_reach_a_menu_close_it_once(tui):
    screen = tui("--rules", "survey").type("s").sees("49% mines").type(f"j{ENTER}{ENTER}")
    screen.sees("Difficulty 5 - Survey", "Found 0/").type("l").sees("▪[▪]")
    assert screen.text.count("▪") == 100


def test_enter_and_a_click_just_after_a_menu_open_nothing(tui, layout):
    screen = tui(*layout("*.*.*"), "--ascii").type("s").sees("Boards...").type(ESCAPE)
    x, y = screen.place_of("[.]")
    screen.type(f"{ENTER}f").sees("[F]. . . .").click("left", x + 3, y)
    screen.sees("F[.]. . .").type("f").sees("F[F]. . .")


def test_a_click_just_after_a_menu_answers_no_puzzle(tui, pupil):
    screen = tui("--theme", "1-2-1", "--ascii").type("t").sees("Esc: back").type(ESCAPE)
    x, y = screen.place_of("1[2]1")
    screen.click("left", x + 2, y + 1)
    screen.sees(".[.].").type("f").sees(".[F].", "Left to find: 1.")

import os
import re
import signal
import sqlite3
from contextlib import closing

import pytest

from minewise import RULE_SETS, messages
from tests.support.terminal import DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP

BOARD = "...* .... *..."


@pytest.fixture
def tui(terminal):
    def start(*arguments, **options):
        return terminal("tui", *arguments, **options).sees(":)", "[", "q:")

    return start


@pytest.fixture
def on_board(tui, layout):
    return lambda picture, *more, **options: tui(*layout(picture), "--ascii", *more, **options)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_game_is_won_and_lost_with_the_keys(on_board, rules):
    screen = on_board(BOARD, "--rules", rules)
    screen.type(f" jj{RIGHT * 3}{ENTER}")
    if rules in ("flag-all", "survey"):
        screen.type(f"{UP}kf{DOWN * 2}hh{LEFT}f")
    screen.sees("You win", "B)")
    screen.type("a").sees(":)").type("kkhhhjlf" if rules == "survey" else "kklll ")
    screen.sees("Game over", "X(")
    assert screen.type("q").exit_code() == 0
    assert screen.is_usable()


def test_the_cursor_stops_at_the_edge_and_space_chords(on_board):
    screen = on_board("*... .... ..**")
    screen.type("kkhhfj ").sees(" F . . .", "[1]. . .", " 002 ")
    screen.type("l ").sees(" 1[2]. .").type("h ").sees(" F 1 . .", "   1 . .")
    screen.type("l" * 9 + "j" * 9).sees("1 .[.]")


def test_all_three_mouse_buttons_and_the_face(on_board):
    screen = on_board("*..* .... ****")
    x, y = screen.place_of("[.]")
    screen.mouse("left", x + 3, y + 1, down=True)
    screen.sees(":o").mouse("left", 0, 0, down=False)  # Released outside: nothing opens.
    screen.sees(":)").click("right", x + 1, y)
    screen.sees("[F]. . .")
    assert screen.lines[y + 1].split() == ["."] * 4
    screen.click("left", x + 3, y)
    screen.sees("F[1]. .").click("middle", x + 3, y)
    screen.sees("F[1]1 .", "3 4 4 .").click("left", x + 7, y + 1)
    screen.sees("You win").click("left", *screen.place_of("B)"))
    screen.sees(":)", " 006 ")


def test_numbers_have_their_traditional_colours(on_board):
    screen = on_board("*.*.* ...**").type("j l k ").sees(".[2].")
    x, y = screen.place_of("[2]")
    assert screen.screen.buffer[y][x + 1].fg == "008000"
    assert screen.screen.buffer[y + 1][x - 1].fg == "0000ff"


def test_a_pause_hides_the_board(on_board):
    screen = on_board("*.*.").type("l ").sees("[2]").type("p").sees("Paused")
    screen.until(lambda: "[2]" not in screen.text).type("p").sees("[2]", "sets no record")


def test_a_loss_can_be_taken_back(on_board):
    on_board("*.*.").type("l l ").sees("Game over").type("u").sees(
        ". 2[.].", "You took a move back"
    )


@pytest.mark.parametrize("how", ["q", "\x03", signal.SIGTERM, signal.SIGKILL])
def test_the_game_resumes_however_it_was_left(on_board, tui, how):
    screen = on_board("*.*.*.").type("fl ").sees("F[2]")
    screen.until(lambda: " 000" not in screen.text)
    if isinstance(how, str):
        screen.type(how)
    else:
        screen.process.kill(how)
    if how != signal.SIGKILL:
        assert screen.exit_code() == 0
        assert screen.is_usable()
    tui("--ascii").sees("[F]2 . . . .", " 002 ")


def test_options_for_another_game_start_that_game(tui):
    tui("--size", "9x9/60").type(" ").sees("[ ]").type("q").exit_code()
    tui("--rules", "modern").sees("[ ]").type("q").exit_code()
    assert "[▪]" in tui("--size", "9x9/61").text


@pytest.mark.parametrize("lang", messages.LANGUAGES)
def test_expert_fits_in_80_by_24(tui, lang):
    screen = tui("--size", "expert", "--lang", lang)
    screen.until(lambda: screen.text.count("▪") == 480)
    assert len({line.index("▪") for line in screen.lines if "▪" in line}) == 1
    assert all(f"{key}:" in screen.lines[23] for key in "finsz?q")


def test_a_shrunken_window_scrolls_and_keeps_the_game(on_board):
    screen = on_board(" ".join(["*." * 15] * 16)).type("l ").sees("[4]")
    screen.resize(30, 14)
    screen.sees("[4]", "q:Quit").type("l" * 40 + "j" * 20 + " ").sees("[2]")
    assert not re.search(r"\b4\b", screen.text)  # The counter and the clock may have that digit.
    assert screen.output.isascii()
    screen.resize(80, 24)
    screen.sees(". 4 .", "[2]")


def test_the_mouse_finds_its_cell_on_a_scrolled_board(on_board):
    screen = on_board(" ".join(["*." * 50] * 100)).type("j" * 99 + "l" * 99 + " ").sees("[2]")
    x, y = screen.place_of("[2]")
    screen.click("left", x - 3, y - 1)
    screen.sees("[6]. .")


def test_the_menus_choose_level_custom_size_and_rules(tui):
    screen = tui().sees("Beginner - Modern").type("s").sees("30x16/99")
    screen.type(f"jjj{ENTER}").sees("Expert - Modern", " 099 ")
    screen.type("s").sees("Custom").type(f"jj{ENTER}").sees("WIDTHxHEIGHT")
    screen.type(f"5x5/25{ENTER}").sees("from 1 to 24 mines").type("\x7f")
    screen.sees("5x5/2 ").type(f"0{ENTER}").sees(" 020 ")
    screen.type("r").sees("Flag each mine").type(f"k{ENTER}").sees("Difficulty 4 - Survey")
    screen.type("s").sees("49% mines").type(f"j{ENTER}").sees("Difficulty 5 - Survey", "Found 0/")
    screen.type("?").sees("How to play", "wrong flag").type(ESCAPE).sees("Found 0/")


def test_a_record_is_announced_listed_and_shared(tui, store):
    screen = tui("--size", "3x1/1", "--rules", "classic").sees("q:")
    # The middle cell is safe and shows a 1. The mine is at either end, so this is a coin toss.
    while "You win" not in screen.text:
        screen.type("n").until(lambda: "Game over" not in screen.text)
        screen.type("hhl l ").until(lambda: "You win" in screen.text or "Game over" in screen.text)
    screen.sees("New best time!", "This is your first record")
    screen.type("b").sees("Records", "IOE", "3x1/1   Classic", "Today", "Best at 3x1/1 (Classic)")
    assert len(store.bests()) == 1


def test_a_one_click_win_says_that_it_sets_no_record(tui, store):
    tui("--size", "2x1/1").type(" ").sees("You win", "One click cleared this board")
    assert store.bests() == []


def test_no_color_sends_no_colour(tui):
    screen = tui(NO_COLOR="1").type(" ").sees("[ ]").type("r").sees("> Modern")
    codes = {
        code for style in re.findall(r"\x1b\[([\d;]*)m", screen.output) for code in style.split(";")
    }
    assert codes <= {"", "0", "1", "2", "7", "39", "49"}


@pytest.mark.parametrize(
    ("lang", "encoding", "word"), [("zh", "gbk", "退出"), ("es", "ascii", "Salir")]
)
def test_a_terminal_that_is_not_utf8_gets_ascii_signs(tui, lang, encoding, word):
    screen = tui("--lang", lang, encoding=encoding, PYTHONIOENCODING=encoding).sees(word)
    screen.until(lambda: sum(line.count(" .") for line in screen.lines) == 79)


def test_a_store_that_fails_mid_game_gets_a_line_and_a_usable_terminal(tui, home):
    screen = tui()
    with closing(sqlite3.connect(home / "minewise.db")) as connection:
        connection.execute("DROP TABLE events")
    assert screen.type("f").exit_code() == 2
    assert "minewise: Cannot use the database" in screen.output
    assert screen.is_usable()


def test_a_hint_comes_in_stages_and_shows_without_colour(on_board):
    screen = on_board("*.* ... .S.", NO_COLOR="1").type(" i").sees("can be proved safe")
    screen.type("i").sees("Look at the highlighted numbers", ">1").type("i").sees(
        "(1/", "still needs"
    )
    screen.type(" ").sees("You win", "used a hint")


def test_the_cell_under_the_cursor_is_explained(on_board):
    screen = on_board("*.* ... .S.").type(" kkhe").sees("(1/", "still needs")
    screen.type("e").sees("row 1, column 1", "is a mine")
    on_board("*....*").type("l he").sees("Nothing proves", "50%")


def test_the_odds_follow_the_game(on_board):
    screen = on_board("*....*").type("l o").sees("50[ 1]50 33 33 33", "Risk in percent")
    screen.type("lll ").sees("50  1 50 50[ 1]50").type("o").sees(". 1 . .[1].")


def test_evil_and_the_kinds_of_board_are_in_the_level_menu(tui):
    screen = tui().type("s").sees("Evil").type(f"jjjj{ENTER}").sees("Evil - Modern", " 130 ")
    screen.type(" ").sees("[ ]").type("s").sees("Boards...").type(f"jj{ENTER}").sees(
        "forced to make"
    )
    screen.type(f"j{ENTER}").sees("30x20/130, Fair")


def test_a_choice_that_rules_out_another_says_so(tui):
    screen = tui("--boards", "no-guess").sees("No guess - Modern")
    screen.type("r").sees("Flag each mine").type(f"j{ENTER}")
    screen.sees("Beginner - Classic", "so the boards are now Random")
    screen.type("s").sees("Evil").type(f"jjjj{ENTER}").sees("Evil - Modern", "so the rules")
    screen.type("s").sees("Boards...").type(f"k{ENTER}").sees("Expert, No guess", "plain No guess")


def test_a_game_in_play_is_kept_by_its_own_level_and_can_be_gone_back_to(tui):
    screen = tui("--size", "expert").sees("q:").type(" ").sees("[ ]")
    screen.type("s").sees("Boards...").type(ENTER).sees("already playing this", "[ ]")
    screen.type("s").sees("Boards...").type(f"k{ENTER}").sees("Intermediate - Modern", "press g")
    screen.type("g").sees("Expert - Modern", "[ ]", "was paused")


def test_a_board_that_cannot_be_made_is_said_so(tui):
    tui("--boards", "no-guess", "--size", "30x16/400").type(" ").sees("find a 30x16/400 board")


def test_a_byte_that_is_not_utf8_is_ignored(on_board):
    screen = on_board("*.*.")
    os.write(screen.process.child_fd, b"\xf1l ")
    screen.sees("[2]")


def test_playing_a_board_again_does_not_change_what_a_new_game_is(tui):
    screen = tui("--size", "2x1/1", "--boards", "fair").type(" ").sees("You win")
    screen.type("a").sees("known in advance").type("n").sees("2x1/1, Fair")


def test_before_the_first_move_the_odds_show_a_marked_start_as_safe(on_board):
    on_board("S.*.*").type("o").sees("[ok]50 50 50 50")

"""The analysis screen keeps whatever it was given."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_looks import SYSTEMS, violations
from tests.support.chromium import PHONE

SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
ONE_TWO_ONE = "analysis?position=..._121&mines=2"


def paste(player, text):
    player.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    player.page.keyboard.press("ControlOrMeta+v")


def settled(player):
    expect(player.page.locator("#findings")).not_to_have_attribute("aria-busy", "true")
    return player.page


def address(player):
    return settled(player).evaluate("location.href").removeprefix(f"{player.url}/")


def fault_is(player, cell, words):
    expect(player.page.locator("#reason")).to_contain_text(words)
    expect(player.page.locator("#reason")).to_be_in_viewport(ratio=1)
    expect(player.page.locator("[data-fault]")).to_have_count(1)
    expect(player.cell(*cell)).to_have_attribute("data-fault", "")
    expect(player.cell(*cell)).to_be_in_viewport(ratio=0.9)


def test_the_empty_screen_says_what_it_is_for_and_has_an_example(new_player):
    player = new_player().visit("analysis")
    expect(player.page.locator("#intro")).to_contain_text("Paste a screenshot")
    player.button("Show an example").click()
    expect(player.page.locator("#lesson")).to_contain_text("1-2-1")
    expect(player.page.locator("#intro")).to_be_hidden()


@pytest.mark.any_transport("It is about how the page reads input.")
def test_on_a_phone_the_empty_screen_leads_to_a_field_to_paste_in(new_player):
    player = new_player(**CLIPBOARD, **SMALL_PHONE).visit("analysis")
    player.page.evaluate("delete Clipboard.prototype.read")  # Or the button itself would paste.
    player.button("Paste").tap()
    expect(player.page.locator("#text")).to_be_focused()
    paste(player, "3x2/2\n...\n121")
    expect(player.cell(0, 1)).to_have_attribute("data-odds", "0")
    expect(player.page.locator("#lesson")).to_be_in_viewport(ratio=0.9)


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_an_impossible_drawing_is_in_the_link_even_with_no_clipboard_api(new_player):
    player = new_player(**CLIPBOARD, **SMALL_PHONE).visit(ONE_TWO_ONE)
    player.page.evaluate(
        """() => {
            window.readClipboard = navigator.clipboard.readText.bind(navigator.clipboard);
            delete Navigator.prototype.clipboard;
        }"""
    )
    player.button("8").tap()
    player.tap(0, 0)
    player.button("Copy a link").tap()
    expect(player.page.locator("#problem")).to_contain_text("copied")
    fault_is(player, (0, 0), "The 8 at row 1, column 1 is impossible")

    link = player.page.evaluate("readClipboard()")
    assert link == f"{player.url}/analysis?position=8.._121&mines=2"
    friend = new_player(locale="es").visit(link.removeprefix(f"{player.url}/"))
    friend.sees("8.. 121")
    fault_is(friend, (0, 0), "El 8 de la fila 1, columna 1")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_an_impossible_paste_is_drawn_and_a_click_changes_only_its_cell(new_player):
    player = new_player(**CLIPBOARD, **SMALL_PHONE).visit(ONE_TWO_ONE)
    rows = ["." * 40] * 39 + ["." * 39 + "7"]
    paste(player, "\n".join(rows))
    fault_is(player, (39, 39), "The 7 at row 40, column 40")

    paste(player, "4x2/2\n. . . .\n0 3 1 1")
    player.sees(".... 0311")
    expect(player.page.locator("#reason")).to_contain_text("contradicts the numbers near it")
    player.button("1").tap()
    player.tap(1, 1)
    expect(player.page.locator("#text")).to_have_value("....\n0111")
    assert address(player) == "analysis?position=...._0111&mines=2"


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_text_that_is_no_grid_is_shown_linked_and_survives_any_click(new_player):
    player = new_player(**CLIPBOARD).visit(ONE_TWO_ONE)
    page, text = player.page, "1_2 <b>\n...\n1Z1\n..."
    player.button("3").click()
    paste(player, text)
    expect(page.locator("#reason")).to_contain_text("Line 3, column 2: 'Z' is not a cell")
    expect(page.locator("#unread mark")).to_have_text("1Z1")
    expect(player.board).to_be_hidden()
    player.button("3").click()
    for button in ("left", "right"):
        page.locator("#frame").click(button=button)
    page.locator("#width").press_sequentially("5\n")
    expect(page.locator("#text")).to_have_value(text)

    page.reload()
    expect(page.locator("#text")).to_have_value(text)
    friend = new_player().visit(address(player))
    expect(friend.page.locator("#text")).to_have_value(text)
    expect(friend.page.locator("#unread")).to_contain_text("1_2 <b>")


@pytest.mark.any_transport("It is about how the page reads input.")
def test_a_paste_anywhere_asks_for_its_own_mine_count(new_player):
    player = new_player(**CLIPBOARD).visit(ONE_TWO_ONE)
    page, mines = player.page, player.page.get_by_label("Mines in all")
    for length, focus in enumerate(["#side", "#mines", "#undo", "[role=gridcell]", "#text"], 3):
        mines.fill("1")
        settled(player).locator(focus).first.focus()
        page.keyboard.press("ControlOrMeta+a")
        paste(player, ".1" + "." * length)
        player.sees(".1" + "." * length)
        expect(mines).to_have_value("")
        expect(page.get_by_text("How many mines are there?")).to_be_in_viewport()
        expect(page.locator("#reason")).to_be_hidden()

    mines.focus()
    paste(player, "1")  # A figure is for the field, and is no position.
    expect(player.cell(0, 0)).to_have_attribute("data-odds", "50")
    for typed, words in [("1.5", "must be a whole number"), ("９９", "count of 99 is impossible")]:
        mines.fill(typed)
        expect(page.locator("#reason")).to_contain_text(words)
        expect(mines).to_have_attribute("aria-invalid", "true")
    assert page.locator("main :invalid").count() == 0  # So the browser has nothing to say.

    paste(player, "\n".join(["." * 9] * 9))
    player.button("Use the usual 10").click()
    expect(player.cell(0, 0)).to_have_attribute("data-odds", "12")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_a_size_line_gives_the_count_until_another_is_typed(new_player):
    player = new_player().visit(ONE_TWO_ONE)
    mines = player.page.get_by_label("Mines in all")
    player.page.get_by_label("Position", exact=True).fill("5x1/1\n? 1 ? ? ?")
    expect(mines).to_have_value("1")
    expect(player.cell(0, 4)).to_have_attribute("data-odds", "0")
    mines.fill("2")
    expect(player.cell(0, 4)).to_have_attribute("data-odds", "50")
    assert address(player) == "analysis?position=.1...&mines=2"


@pytest.mark.any_transport("It is about how the page reads input.")
def test_drawing_resizing_clearing_pasting_and_typing_can_be_undone_and_redone(new_player):
    player = new_player(**CLIPBOARD).visit(ONE_TWO_ONE)
    page, states = player.page, []

    def state():
        return address(player), player.picture(), page.locator("#text").input_value()

    def drag():
        player.button("Flag").click()
        player.point(0, 0)
        page.mouse.down()
        player.point(0, 1)
        page.mouse.up()

    def resize():
        page.get_by_label("Width").fill("4")
        page.keyboard.press("Enter")

    def type_a_row():
        page.locator("#text").press("ControlOrMeta+End")
        page.keyboard.type("\n1..")

    for edit, picture in [
        (drag, "FF. 121"),
        (lambda: player.key_at(0, 2, "*"), "FF* 121"),
        (resize, "FF*. 121."),
        (player.button("Clear").click, ".... ...."),
        (lambda: paste(player, ". 1 ."), ".1."),
        (type_a_row, ".1. 1.."),
    ]:
        states.append(state())
        edit()
        player.sees(picture)
    states.append(state())

    for index, earlier in enumerate(reversed(states[:-1])):
        player.button("Undo").click() if index % 2 else page.keyboard.press("Control+z")
        assert state() == earlier
    expect(player.button("Undo")).to_be_disabled()
    for index, later in enumerate(states[1:]):
        player.button("Redo").click() if index % 2 else page.keyboard.press("Control+Shift+z")
        assert state() == later


def test_pointing_at_a_cell_or_picking_it_proves_that_cell(new_player):
    player = new_player().visit("analysis?position=....._11211&mines=2")
    player.point(0, 3)
    expect(player.cell(0, 3)).to_have_attribute("data-hint", "mine")
    for column, key in [(4, "Enter"), (0, "w")]:
        player.key_at(0, column, key)
        expect(player.page.locator("#speech")).to_contain_text(f"column {column + 1}) is safe")
        expect(player.cell(0, column)).to_have_attribute("data-hint", "safe")
    player.visit("analysis?position=.1...&mines=1").click(0, 0)
    expect(player.page.locator("#lesson")).to_contain_text("50%")
    player.sees(".1...")


@pytest.mark.any_transport("It is about the page's layout.")
def test_the_board_does_not_pan_away_from_where_it_is_drawn_on(new_player):
    rows = "_".join(["0" + "." * 39] + ["." * 40] * 39)
    player = new_player(**SMALL_PHONE).visit(f"analysis?position={rows}&mines=99")
    player.cell(30, 30).scroll_into_view_if_needed()
    place = player.cell(30, 30).bounding_box()
    player.button("Flag").tap()
    player.tap(30, 30)
    assert "F" in address(player)
    assert player.cell(30, 30).bounding_box() == place


@pytest.mark.parametrize("device", [{}, SMALL_PHONE], ids=["desktop", "phone"])
@pytest.mark.any_transport("It is about the page's layout.")
def test_the_tools_stay_put_while_a_small_board_is_typed(new_player, device):
    player = new_player(**device).visit("analysis")
    place = player.page.locator("#side").bounding_box()
    for text in (".1", ".1.\n.", ".1.\n..."):
        player.page.fill("#text", text)
        assert settled(player).locator("#side").bounding_box() == place


def test_a_late_answer_does_not_overwrite_a_newer_edit(new_player):
    player = new_player().visit(ONE_TWO_ONE)
    page, held = player.page, []
    page.route("**/api/position", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/position"):
        page.locator("#text").fill("2x2/1\n1.\n..")
    player.button("5").click()
    player.click(0, 0)  # The board is still the last position's.
    expect(page.locator("#text")).to_have_value("2x2/1\n1.\n..")
    page.locator("#text").fill("5x1/2\n.1...")
    player.sees(".1...")
    with page.expect_event("requestfinished"):
        held[0].continue_()
    page.evaluate("new Promise(requestAnimationFrame)")
    assert (player.picture(), page.input_value("#mines")) == (".1...", "2")
    expect(page).to_have_url(re.compile(r"position=\.1\.\.\.&mines=2$"))


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_back_finds_what_was_typed_a_moment_before(new_player):
    player = new_player()
    player.page.clock.install()
    player.visit(ONE_TWO_ONE).stop_time()
    player.page.get_by_label("Mines in all").fill("3")
    player.page.get_by_role("link", name="Learn").click()
    player.ready().page.go_back()
    expect(player.page.locator("#reason")).to_contain_text("the mine count is 3")


@pytest.mark.parametrize(
    ("look", "locale", "device"),
    [("classic", "en", {}), ("dark", "es", SMALL_PHONE), ("contrast", "zh", SMALL_PHONE)],
)
@pytest.mark.any_transport("It is about how the page looks.")
def test_axe_finds_nothing_and_the_board_stays_put(new_player, look, locale, device):
    player = new_player(locale=locale, **SYSTEMS[look], **device).visit("analysis")
    page, place = player.page, player.cell(0, 0).bounding_box()
    assert violations(player) == []
    for edit in [
        page.locator("#example").click,
        lambda: page.fill("#mines", ""),
        lambda: player.key_at(0, 0, "8"),
    ]:
        page.locator("#side").focus()
        edit()
        settled(player)
        assert (violations(player), player.cell(0, 0).bounding_box()) == ([], place)
    page.fill("#text", "..\n.")
    expect(page.locator("#unread")).to_be_visible()
    assert violations(player) == []
    overflow = "[document.documentElement, document.querySelector('.stage-bar')].map(one =>"
    assert page.evaluate(f"{overflow} one.scrollWidth - one.clientWidth)") == [0, 0]


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_another_programs_text_is_proved_before_any_count_is_given(new_player):
    player = new_player(**CLIPBOARD).visit("analysis")
    paste(player, "  a b c d e\n1 . 1 x x x\n2 . 2 x x x\n3 . 1 x x x\n4 . 1 x x x")
    player.sees("01... 02... 01... 01...")
    expect(player.page.locator("#read-as")).to_contain_text("'.' as 0, 'x' as hidden")
    expect(player.cell(1, 2)).to_have_attribute("data-hint", "safe")
    assert player.cell(0, 4).get_attribute("data-odds") is None
    player.click(0, 4)
    expect(player.page.locator("#lesson")).to_contain_text("depends on the mine count")


def test_an_ambiguous_text_is_settled_by_picking_a_reading(new_player):
    player = new_player(**CLIPBOARD, **SMALL_PHONE).visit("analysis")
    paste(player, "Mines: 1\n□□□\n111\n■■■")
    expect(player.page.get_by_text("Which position is it?")).to_be_in_viewport()
    assert violations(player) == []
    player.page.locator("#readings button", has_text="'■' as hidden").tap()
    player.sees("000 111 ...")
    assert address(player) == "analysis?position=000_111_...&mines=1"
    player.button("Undo").tap()
    expect(player.page.locator("#readings button")).to_have_count(2)

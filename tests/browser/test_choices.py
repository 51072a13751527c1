"""Choosing what to play: the levels, More, and leaving a game for another."""

import re
import zipfile

import pytest
from playwright.sync_api import expect

from minewise import RULE_SETS, messages
from minewise.generator import no_guess
from tests.support.boards import layout_of
from tests.support.chromium import PHONE


def size_is(player, width, height, counter):
    expect(player.board).to_have_attribute("aria-label", re.compile(f"{width} wide by {height} "))
    expect(player.page.locator("#counter")).to_have_attribute("data-value", counter)


@pytest.fixture
def setup_of(record_of):
    def load(player):
        setup = record_of(player).setup
        return str(setup.size), setup.rules.name, setup.boards

    return load


def press(player, selector):
    """Presses a button that opens another game, and waits for that game."""
    before = player.page.url
    player.page.locator(selector).click()
    expect(player.page).not_to_have_url(before)


def begin(player):
    """Makes a first move, and returns the game's id and its picture."""
    player.click(4, 4)
    player.status_is("playing")
    return player.game_id, player.picture()


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_a_newcomer_sees_three_levels_and_no_jargon(player):
    page = player.page
    size_is(player, 9, 9, "010")
    choices = page.locator("#choices :is(a, button):visible")
    expect(choices).to_have_text(["Beginner", "Intermediate", "Expert", "Daily", "More"])
    assert not re.search(
        "Modern|Random|Rules|3BV|chord|xls", page.inner_text("body"), re.IGNORECASE
    )
    for name, *size in [("Intermediate", 16, 16, "040"), ("Expert", 30, 16, "099")]:
        player.button(name).click()
        size_is(player, *size)
    begin(player)
    page.locator("#face").click()
    player.status_is("ready")
    size_is(player, 30, 16, "099")


def test_a_restart_straight_after_choosing_a_level_keeps_that_level(player):
    player.page.evaluate(
        """const [expert, cell] = document.querySelectorAll("[data-level=expert], .cell");
        [expert, face, document.getElementById("flag-mode"), cell].forEach(one => one.click())"""
    )
    size_is(player, 30, 16, "098")


def test_a_custom_size_is_refused_with_its_cause_or_played_at_once(player):
    page, held = player.page, []
    player.fill_in_more(size="5x5/25")
    player.button("Play").click()
    expect(page.locator("#more-problem")).to_contain_text("from 1 to 24 mines")
    page.route("**/api/settings", lambda route: held.append(route), times=1)
    page.locator("#custom-mines").fill("24")
    page.keyboard.press("Enter")
    size_is(player, 5, 5, "024")
    expect(page.locator("#in-use")).to_have_text("Custom")
    player.click(2, 2)
    player.status_is("won")  # It has not waited for the choice to be saved.
    held[0].continue_()
    size_is(player.choose(size="100x100"), 100, 100, "1500")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_every_rule_set_can_be_chosen(player, record_of):
    for name in reversed(RULE_SETS):
        assert record_of(player.choose(rules=name)).setup.rules.name == name
    size_is(player, 9, 9, "010")


def test_other_rules_are_marked_and_outlast_a_reload_the_daily_board_and_a_link(player, setup_of):
    player.choose(rules="classic", boards="fair")
    expect(player.page.locator("#more")).to_contain_text("Classic · Fair")
    press(player, "[data-level=expert]")
    assert setup_of(player.idle().visit()) == ("30x16/99", "classic", "fair")
    expect(player.page.locator("#game-title")).to_have_text("Expert · Classic · Fair")

    player.visit(f"?board={layout_of('*...').id}&rules=modern")
    press(player, "#face")
    assert setup_of(player)[:2] == ("4x1/1", "modern")
    player.visit("?daily=intermediate")
    expect(player.page.locator("#daily")).to_have_attribute("aria-current", "true")
    expect(player.page.locator("#levels [aria-pressed=true]")).to_have_count(0)
    press(player, "#face")
    assert setup_of(player) == ("16x16/40", "classic", "fair")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_a_choice_that_rules_out_another_says_so(player, setup_of):
    page, notice = player.page, player.page.locator("#more-notice")
    player.choose(boards="no-guess")
    player.fill_in_more(rules="classic")
    expect(notice).to_have_text(
        "“No guess” does not go with the Classic rules, so the boards are now Random."
    )
    expect(page.locator("[value=random]")).to_be_checked()
    page.locator("[value=modern]").check()
    expect(page.locator("[value=no-guess]")).to_be_checked()
    expect(notice).to_be_empty()
    page.locator("[value=survey]").check()
    page.locator("[value=fair]").check()
    expect(notice).to_have_text(
        "“Fair” does not go with the Survey rules, so the rules are now Modern."
    )
    press(player, "#more-foot button")
    assert setup_of(player) == ("9x9/10", "modern", "fair")

    assert setup_of(player.choose(size="evil")) == ("30x20/130", "modern", "evil")
    press(player, "[data-level=beginner]")
    assert setup_of(player) == ("9x9/10", "modern", "no-guess")
    expect(page.locator("#notice")).to_contain_text("the boards are plain No guess")


def test_survey_has_a_difficulty_in_place_of_the_levels_and_counts_errors(player, record_of):
    page = player.choose(rules="survey").page
    expect(page.locator("#levels")).to_be_hidden()
    expect(page.locator("#difficulty")).to_have_value("4")
    before = page.url
    page.locator("#difficulty").select_option("2")
    expect(page).not_to_have_url(before)
    record = record_of(player)
    assert (str(record.setup.size), record.setup.difficulty) == ("10x10", 2)
    first, *others = record.layout.mine_cells
    player.click(*first)
    expect(page.locator("#tally")).to_have_text(f"Found 1/{1 + len(others)} · 1 error")
    for mine in others:
        player.click(*mine, "right")
    expect(page.locator("#figures th")).to_have_text(["Errors", "Time"])
    expect(page.locator("#figures td").first).to_have_text("1")
    expect(page.locator("#new-best")).to_be_visible()


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_choosing_what_is_being_played_keeps_the_game(player, record_of):
    game_id, picture = begin(player)
    player.button("Beginner").click()
    expect(player.page.locator("#notice")).to_contain_text("For a new game, press the face")
    player.fill_in_more(size="beginner")
    player.button("Play").click()
    expect(player.page.locator("#more-dialog")).to_be_hidden()
    assert (player.game_id, player.picture()) == (game_id, picture)
    assert [event.kind for event in record_of(player).events] == ["open"]

    player.click(*min(record_of(player).layout.mine_cells))
    player.status_is("lost")
    player.button("Beginner").click()
    player.status_is("ready")
    expect(player.page.locator("#go-back")).to_be_hidden()


def test_there_is_a_way_back_to_a_game_that_was_left(player):
    page, way_back = player.page, player.page.locator("#go-back")
    game_id, picture = begin(player)

    def comes_back():
        player.sees(picture)
        assert player.game_id == game_id

    press(player, "#face")
    press(player, "[data-level=expert]")
    expect(way_back).to_have_text("Back to your game Beginner")
    way_back.click()
    comes_back()
    expect(way_back).to_be_hidden()

    page.get_by_role("link", name="Daily").click()
    expect(player.board).to_be_hidden()
    page.get_by_role("link", name="Play", exact=True).click()
    comes_back()

    begin(player.visit("?daily=expert"))
    way_back.click()
    comes_back()
    page.reload()
    expect(way_back).to_have_text("Back to your game Daily · Expert")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_flag_mode_survives_a_reload_and_does_not_carry_into_survey(player):
    page, mode = player.page, player.page.locator("#flag-mode")
    page.keyboard.press("m")
    player.reload().click(0, 0)
    expect(player.cell(0, 0)).to_have_attribute("data-state", "flag")

    player.visit(f"?board={layout_of('*...').id}&rules=survey").click(0, 1)
    player.sees(".1..")
    player.button("Claim mode").click()
    player.click(0, 0)
    player.status_is("won")
    press(player, "#new-game")
    expect(mode).to_have_attribute("aria-pressed", "false")
    player.choose(rules="modern")
    expect(mode).to_have_attribute("aria-pressed", "true")


def test_a_board_that_cannot_be_made_is_said_so_with_a_way_out(player, app):
    app.patches.set_value(no_guess.__name__, "_MAX_ROUNDS", 100)  # Enough to fail on.
    player.choose(size="5x5/20", boards="no-guess").click(2, 2)
    player.button("Play a fair board instead").click()
    expect(player.page.locator("#game-title")).to_have_text("Custom · Fair")


def test_a_slow_search_is_shown_beside_the_board_and_can_be_cancelled(player, record_of, app):
    app.patches.set_value(no_guess.__name__, "MAX_REPAIR_WORK", 2_000_000_000)
    app.patches.set_value(no_guess.__name__, "_MAX_ROUNDS", 1_000_000)
    player.choose(size="30x16/400", boards="no-guess").click(8, 15)
    expect(player.page.locator("#side").get_by_role("progressbar")).to_be_visible()
    player.click(0, 0, "right")
    assert player.page.request.post(f"{player.url}/api/games").ok
    player.button("Cancel").click()
    expect(player.page.locator("#problem")).to_contain_text("cancelled")
    player.click(1, 1, "right")
    expect(player.cell(1, 1)).to_have_attribute("data-state", "flag")
    assert [event.kind for event in record_of(player).events] == ["flag"]


@pytest.mark.parametrize("lang", messages.LANGUAGES)
@pytest.mark.any_transport("It is about the page's layout.")
def test_the_whole_bar_is_in_sight_on_a_small_phone(new_player, lang):
    player = new_player(**PHONE)
    for rules in ("classic", "survey"):
        player.visit(f"?rules={rules}&lang={lang}")
        for part in player.page.locator("#choices > :visible").all():
            expect(part).to_be_in_viewport(ratio=1)


def test_both_workbooks_download_in_the_pages_language(new_player):
    player = new_player().visit("?lang=es")
    player.button("Más").click()
    for kind, link in [("xlsm", "con macros"), ("xlsx", "sin macros")]:
        with player.page.expect_download() as started:
            player.page.get_by_role("link", name=link).click()
        assert started.value.suggested_filename == f"minewise.{kind}"
        with zipfile.ZipFile(started.value.path()) as book:
            assert ("xl/vbaProject.bin" in book.namelist()) == (kind == "xlsm")
            assert "Buscaminas" in book.read("xl/sharedStrings.xml").decode()

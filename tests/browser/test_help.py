"""Hints, the proof of one cell, the odds, and what follows a loss."""

import pytest
from playwright.sync_api import expect

from minewise import Game, Position, best_move, generate, lesson
from tests.browser.test_looks import SYSTEMS, violations
from tests.support.played import WALL, saved

ONE_TWO_ONE = "*.* ... .S."
SMALL_PHONE = {"width": 360, "height": 640}
OTHER_LOOK = pytest.mark.any_transport("The same calls are made in each look.")


def marked(player, name):
    cells = player.page.locator(f"[data-{name}][role=gridcell]").evaluate_all(
        "(cells, name) => cells.map(({dataset}) => [+dataset.row, +dataset.column, dataset[name]])",
        name,
    )
    return {(row, column): value for row, column, value in cells}


def outlined(player):
    """The cells whose middles lie within each outline, as the browser has drawn them."""
    regions = player.page.locator(".proof .area").evaluate_all(
        """paths => paths.map(path => [...document.querySelectorAll(".cell")].filter(cell => {
            const {x, y, width} = cell.getBoundingClientRect();
            const middle = new DOMPoint(x + width / 2, y + width / 2);
            return path.isPointInFill(middle.matrixTransform(path.getScreenCTM().inverse()));
        }).map(({dataset}) => [+dataset.row, +dataset.column]))"""
    )
    return [{tuple(cell) for cell in region} for region in regions]


def test_a_hint_comes_in_stages_then_in_steps_and_goes_with_the_next_move(on_board):
    player = on_board(ONE_TWO_ONE)
    player.click(2, 1)
    page, words = player.page, player.page.locator("#lesson-text")
    player.button("Hint").click()
    expect(words).to_have_text("There is a cell that can be proved safe.")
    name = page.get_by_role("link", name="The 1-2-1 pattern")
    expect(name).to_have_attribute("href", f"{player.root}/learn?lesson=1-2-1")
    assert marked(player, "hint") == {}
    expect(page.locator("#standing")).to_contain_text("used a hint")
    player.button("Where?").click()
    expect(words).to_have_text("Look at the highlighted numbers.")
    assert set(marked(player, "hint").values()) == {"clue"}
    page.keyboard.press("h")
    expect(words).to_contain_text("Along a wall")
    assert [marked(player, "hint")[0, column] for column in range(3)] == ["mine", "safe", "mine"]
    assert "proved safe" in player.cell(0, 1).get_attribute("aria-label")
    expect(page.locator("#speech")).to_contain_text("(row 1, column 2) is safe")

    player.button("Next step").click()
    expect(words).to_have_text("This 1 has exactly 1 mine among the outlined cells.")
    (pair,) = outlined(player)
    assert len(pair) == 2
    page.keyboard.press("]")
    expect(page.locator(".proof .overlap")).to_be_visible()
    assert outlined(player) == [pair, {(0, 0), (0, 1), (0, 2)}]
    assert page.locator(".proof .badge").all_text_contents() == ["1", "2"]
    page.keyboard.press("ArrowLeft")
    assert outlined(player) == [pair]

    player.click(0, 0, "right")
    expect(words).to_be_hidden()
    assert marked(player, "hint") == marked(player, "letter") == {}
    expect(page.locator(".proof *")).to_have_count(0)


def test_any_cell_can_be_asked_about_by_finger_mouse_or_key(on_board):
    player = on_board(WALL, has_touch=True)
    page, before = player.page, "000 121 ... ..."
    player.click(0, 0)
    player.sees(before)
    # The mouse goes first: for a moment after a tap, Chromium keeps the tapped cell hovered.
    player.point(3, 0)
    page.keyboard.press("w")
    expect(page.locator("#lesson-text")).to_contain_text("risk of being a mine is 33.3%")
    assert marked(player, "hint") == {(3, 0): "asked"}
    player.button("Why?").tap()
    player.tap(1, 1)
    expect(page.locator("#why-prompt")).to_be_visible()
    player.tap(2, 2)
    expect(player.cell(2, 2)).to_have_attribute("data-hint", "mine")
    expect(page.locator("#standing")).to_contain_text("used a hint")
    player.key_at(2, 1, "w")
    expect(player.cell(2, 1)).to_have_attribute("data-hint", "safe")
    assert player.picture() == before
    player.button("Why?").click()
    page.keyboard.press("Escape")
    player.click(2, 1)
    player.sees("000 121 .3. ...")


@pytest.mark.parametrize(
    ("look", "locale"),
    [
        pytest.param("classic", "en", marks=OTHER_LOOK),
        pytest.param("dark", "es", marks=OTHER_LOOK),
        ("contrast", "zh"),
    ],
)
def test_a_loss_asks_before_it_tells(on_board, look, locale):
    player = on_board(WALL, viewport=SMALL_PHONE, locale=locale, **SYSTEMS[look])
    page, remark = player.page, player.page.locator("#after-loss")
    player.click(0, 0)
    player.click(2, 2)
    expect(remark).to_have_attribute("data-remark", "blunder")
    assert marked(player, "hint")[2, 2] == "mine"
    assert "safe" not in marked(player, "hint").values()
    lost = player.picture()
    page.locator("#find-safe").click()
    player.sees("000 121 ... ...")
    assert marked(player, "hint") == {}
    for cell, answer in [((3, 0), "wrong-guess"), ((2, 0), "wrong-mine")]:
        player.click(*cell)
        expect(remark).to_have_attribute("data-remark", answer)
        assert "safe" not in marked(player, "hint").values()
    player.key_at(2, 1, "Enter")
    expect(remark).to_have_attribute("data-remark", "right")
    expect(page.locator("#to-lesson")).to_have_attribute(
        "href", f"{player.root}/learn?lesson=1-2-1"
    )
    expect(page.locator("#to-puzzles")).to_have_attribute(
        "href", f"{player.root}/puzzles?theme=1-2-1"
    )
    for part in "#lesson-text", "#to-puzzles", "#new-game":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert violations(player) == []
    page.locator("#show-mines").click()
    player.sees(lost)
    page.locator("#find-safe").click()
    page.keyboard.press("F2")
    player.status_is("ready")
    expect(remark).to_be_hidden()
    assert set(player.picture()) == {".", " "}


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_a_proven_move_links_to_its_technique_in_the_replay(new_player, store):
    player = new_player().visit(f"replay?game={saved(store, WALL, 'o00 o21 o31')}")
    page = player.page
    page.keyboard.press("ArrowLeft")
    link = page.get_by_role("link", name="Two numbers")
    expect(link).to_have_attribute("href", f"{player.root}/learn?lesson=two-numbers")
    expect(page.locator("#lesson-name")).to_have_text("The 1-2-1 pattern")


@pytest.mark.parametrize("size", ["beginner", "expert"])
@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_a_new_player_clears_a_no_guess_board_by_hints_alone(player, size):
    player.choose(size=size, boards="no-guess")
    player.click(4, 4)
    player.status_is("playing")
    target = player.page.locator("[data-hint=safe]").first
    while player.board.get_attribute("data-status") == "playing":
        for _ in range(3):
            player.page.keyboard.press("h")
        target.wait_for()
        player.page.mouse.click(
            *target.evaluate(
                "cell => { const {x, y} = cell.getBoundingClientRect(); return [x + 9, y + 9] }"
            )
        )
        target.wait_for(state="detached")
    player.status_is("won")
    expect(player.page.locator("#new-best")).to_be_hidden()


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_with_nothing_provable_the_safest_cells_are_shown(on_board):
    player = on_board("*....*")
    player.click(0, 1)
    player.button("Hint").click()
    expect(player.page.locator("#lesson-text")).to_contain_text("at 33.3% risk")
    choice = best_move(Position.parse(".1....", 2))
    safest = dict.fromkeys([(0, 3), (0, 4), (0, 5)], "safest")
    assert marked(player, "hint") == safest | {choice: "choice"}
    assert "the bot's choice" in player.cell(*choice).get_attribute("aria-label")


def test_the_odds_follow_the_game_and_end_with_it(on_board):
    player = on_board("*....*")
    player.click(0, 1)
    player.page.keyboard.press("o")
    expect(player.cell(0, 0)).to_have_accessible_name("Row 1, column 1: hidden, 50% risk")
    player.click(0, 4)
    expect(player.cell(0, 5)).to_have_attribute("data-odds", "50")
    link = player.page.locator("#to-analysis")
    expect(link).to_have_attribute("href", f"{player.root}/analysis?position=.1..1.&mines=2")
    player.page.keyboard.press("F2")
    expect(player.button("Odds")).to_have_attribute("aria-pressed", "false")
    expect(player.page.locator("[data-odds]")).to_have_count(0)


@pytest.mark.parametrize("look", SYSTEMS)
@pytest.mark.any_transport("It is about how the page looks.")
def test_axe_finds_nothing_in_hints_or_odds(on_board, look):
    player = on_board(ONE_TWO_ONE, **SYSTEMS[look])
    player.click(2, 1)
    player.status_is("playing")
    player.button("Odds").click()
    expect(player.page.locator("#to-analysis")).to_be_visible()
    for _ in range(5):
        player.page.keyboard.press("h")
    expect(player.page.locator(".proof .overlap")).to_be_visible()
    assert violations(player) == []


@pytest.mark.parametrize("window", [{"width": 1366, "height": 650}, SMALL_PHONE])
@pytest.mark.any_transport("It is about the page's layout.")
def test_clicks_in_one_place_give_a_whole_hint_that_is_drawn_in_its_place(new_player, window):
    """On the phone, this board is turned and panned."""
    layout = generate("expert", seed=0, no_guess=True)
    player = new_player(viewport=window).visit(f"?board={layout.id}")
    player.click(8, 15)
    box = player.page.locator("#hint").bounding_box()
    for name in ("Where?", "Show", "Steps"):
        player.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(player.page.locator("#hint-name")).to_have_text(name)
    game = Game(layout)
    game.open(8, 15)
    for picture in lesson(game.position, near=(8, 15)).pictures:
        expect(player.page.locator("#lesson-text")).to_have_text(picture.text)
        expect(player.page.locator("#lesson-text")).to_be_in_viewport(ratio=0.99)
        assert outlined(player) == [set(region.cells) for region in picture.regions]
        for cell in picture.mines + picture.safe:
            expect(player.cell(*cell)).to_be_in_viewport(ratio=0.9)
        player.page.keyboard.press("]")

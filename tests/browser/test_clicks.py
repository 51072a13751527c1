"""Wasted clicks in the replay, and the ZiNi route."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from minewise.engine import Pointer
from tests.browser.test_looks import SYSTEMS, violations
from tests.browser.test_replay import LAPTOP, SMALL_PHONE, says
from tests.support.played import LUCKY_WALL, WALL, played, saved

# An idle click, and a flag that no chord uses. ZiNi takes 4 clicks.
MOVES = "o00 o00 f20 o21 o31 o30"


def marks(player, shape, within="body"):
    path = player.page.locator(f'{within} [data-mark="{shape}"]').get_attribute("d")
    return [(int(y), int(x)) for x, y in re.findall(r"M(\d+) (\d+)", path)]


def test_wasted_clicks_are_marked_listed_and_visited(new_player, store):
    sitting = played(LUCKY_WALL, MOVES)
    off_board = [Pointer(2500, "lc", -9, -9), Pointer(2500, "lr", -9, -9)]
    store.add_game(replace(sitting.record, track=off_board), sitting.result)
    player = new_player(**LAPTOP).visit(f"replay?game={sitting.record.id}")
    page, place = player.page, player.cell(0, 0).bounding_box()
    assert marks(player, "wasted") == []
    assert page.locator("#plot .wasted").get_attribute("d").count("M") == 3
    player.button("Wasted clicks").click()
    says(player, "#waste-count", "3 of 7")
    assert marks(player, "wasted") == [(0, 0), (2, 0)]

    for words in ("left click opened nothing", "No chord used", "off the board", "left click"):
        page.keyboard.press("w")
        says(player, "#moment-text", words)
    assert marks(player, "wasted") == [(0, 0)]
    page.get_by_text("Unused flag").click()
    player.button("2.0 s Row 3, column 1 Flag").click()
    expect(player.cell(2, 0)).to_have_attribute("data-next", "")
    assert violations(player) == []
    player.click(0, 0)
    expect(page).to_have_url(re.compile("wasted=1&moves=1$|moves=1&wasted=1$"))
    assert player.cell(0, 0).bounding_box() == place
    player.visit(page.url.removeprefix(f"{player.url}/"))
    says(player, "#moment-title", "Wasted: No effect")
    assert marks(player, "wasted") == [(0, 0)]


def test_the_route_is_asked_for_only_when_wanted_and_steps_beside_the_game(new_player, store):
    player, asked = new_player(**LAPTOP), []
    page = player.page
    page.clock.install()
    page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    player.visit(f"replay?game={saved(store, LUCKY_WALL, MOVES)}")
    assert "replay" in asked
    assert "route" not in asked
    page.get_by_role("link", name="ZiNi route").click()
    says(player, "#zini-clicks", "Clicks 4/4")
    says(player, "#played-clicks", "Clicks 6/6")
    boxes = [board.bounding_box() for board in player.ready().board.all()]
    assert boxes[0]["y"] == boxes[1]["y"]
    assert boxes[0]["x"] + boxes[0]["width"] < boxes[1]["x"]

    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    says(player, "#played-latest", "No effect")
    expect(page.locator("#played-counts td")).to_have_text(["2", "2", "0", "0", "1"])
    assert marks(player, "click", "#zini-frame")[0] == (3, 0)
    assert marks(player, "wasted", "#played-frame") == [(0, 0)]
    expect(page).to_have_url(re.compile("clicks=2$"))
    player.stop_time()
    player.button("Play the replay").click()
    page.clock.run_for(100)
    player.button("Pause").click()
    says(player, "#zini-clicks", "Clicks 3/4")
    assert [board.bounding_box() for board in player.board.all()] == boxes
    page.clock.resume()
    page.get_by_role("link", name="Review").click()
    expect(page).to_have_url(re.compile("moves=3$"))


@pytest.mark.any_transport("It is about the page's layout.")
def test_a_phone_switches_between_the_boards_in_one_place(new_player, store):
    game = saved(store, LUCKY_WALL, MOVES)
    player = new_player(**SMALL_PHONE, **SYSTEMS["dark"]).visit(f"replay?game={game}&lang=es")
    page = player.page
    assert page.locator(".stage-bar").evaluate("bar => bar.scrollWidth - bar.clientWidth") == 0
    player.visit(f"route?game={game}&clicks=1&lang=es")
    expect(page.locator("#played-board")).to_be_hidden()
    place = page.locator("#zini-board").bounding_box()
    player.button("Lo jugado").tap()
    expect(page.locator("#zini-board")).to_be_hidden()
    assert page.locator("#played-board").bounding_box() == pytest.approx(place)
    says(player, "#played-clicks", "Clics 1/6")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_a_game_in_play_has_no_route(new_player, store):
    player = new_player().visit(f"route?game={saved(store, WALL, 'o00')}")
    says(player, "#refusal", "still in play")

import pytest
from playwright.sync_api import expect

from tests.support.chromium import PHONE


@pytest.fixture
def player(on_board):
    return on_board("*..* ....", **PHONE)


@pytest.fixture
def expert(new_player):
    player = new_player(**PHONE).visit()
    player.button("Expert").tap()
    expect(player.cell(15, 29)).to_be_attached()
    return player


def test_a_tap_opens_once(player, record_of):
    player.tap(0, 1)
    player.hold(0, 3)
    player.sees(".1.F ....")
    assert [event.kind for event in record_of(player).events] == ["open", "flag"]


@pytest.mark.parametrize("menu_after_ms", [None, 100, 600])
def test_holding_flags_exactly_once_and_lifting_opens_nothing(player, record_of, menu_after_ms):
    player.touch("Start", player.centre(0, 0))
    if menu_after_ms:
        player.page.wait_for_timeout(menu_after_ms)
        player.cell(0, 0).dispatch_event("contextmenu")
    player.sees("F... ....")
    player.page.wait_for_timeout(700)
    player.touch("End")
    player.tap(1, 1)
    player.sees("F... .1..")
    assert [event.kind for event in record_of(player).events] == ["flag", "open"]


def test_flag_mode_swaps_tap_and_hold(player):
    player.button("Flag mode").tap()
    expect(player.button("Flag mode")).to_have_attribute("aria-pressed", "true")
    player.tap(0, 0)
    player.hold(1, 0)
    player.sees("F... 1...")
    player.tap(1, 0)
    player.sees("F1.. 11..")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (800, 360)])
def test_expert_is_playable_on_a_phone_either_way_up(expert, width, height):
    expert.page.set_viewport_size({"width": width, "height": height})
    assert expert.page.evaluate("document.documentElement.scrollWidth") == width
    assert expert.cell(0, 0).bounding_box()["width"] >= 26
    for part in ("#counter", "#face", "#clock", "#flag-mode"):
        expect(expert.page.locator(part)).to_be_in_viewport(ratio=1)
    expert.cell(15, 29).tap()
    expect(expert.cell(15, 29)).to_have_attribute("data-state", "open")


def test_a_slow_pan_moves_the_board_and_changes_nothing(expert, record_of):
    x, y = expert.centre(5, 8)
    expert.touch("Start", (x, y))
    for step in range(1, 7):
        expert.touch("Move", (x - 30 * step, y))
    expert.page.wait_for_timeout(600)
    expert.touch("End")
    expert.page.wait_for_timeout(200)
    assert expert.page.evaluate("field.scrollLeft") > 100
    assert record_of(expert).events == []


def test_a_pinch_changes_nothing(expert, record_of):
    first, second = expert.centre(5, 3), expert.centre(5, 6)
    expert.touch("Start", first)
    expert.touch("Start", first, second)
    expert.page.wait_for_timeout(600)
    expert.touch("End")
    expert.page.wait_for_timeout(200)
    assert record_of(expert).events == []

import pytest
from playwright.sync_api import expect

from tests.browser.test_looks import violations
from tests.support.played import WALL, saved


def test_the_bot_can_be_slowed_stopped_and_left_to_finish(new_player, record_of):
    player = new_player()
    game = player.page.request.post(
        f"{player.url}/api/games", data={"size": "12x12/25", "boards": "no-guess"}
    )
    watch = player.visit(f"?game={game.json()['id']}").button("Watch the bot")
    place = watch.bounding_box()
    watch.click()
    speed = player.page.get_by_label("The bot's speed")
    speed.select_option(label="Slow")
    player.status_is("playing")
    assert violations(player) == []
    assert player.button("Stop the bot").bounding_box() == place
    player.button("Stop the bot").click()
    player.button("Hint").click()  # It waits its turn behind any move that was on its way.
    expect(player.page.locator("#lesson")).to_be_visible()
    events = len(record_of(player).events)
    player.page.wait_for_timeout(1100)
    assert len(record_of(player).events) == events

    player.page.keyboard.press("b")
    speed.select_option(label="Fast")
    player.status_is("won")
    expect(player.page.locator("#standing")).to_contain_text("The bot played")
    expect(player.page.locator("#new-best")).to_be_hidden()
    player.button("New game").click()
    player.status_is("ready")
    expect(player.button("Watch the bot")).to_be_visible()


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_the_bot_takes_over_from_a_moment_of_a_replay(new_player, store):
    player = new_player().visit(f"replay?game={saved(store, WALL, 'o00 o30 o20')}")
    player.page.get_by_role("link", name="Watch the bot").click()
    player.ready().sees("000 121 F3F 2F2")
    expect(player.page.locator("#sentence")).to_contain_text("won with the bot at the controls")

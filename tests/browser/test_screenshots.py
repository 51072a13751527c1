"""Pasting, dropping and picking a screenshot, and correcting what was read."""

import base64

import pytest
from playwright.sync_api import expect

from tests.browser.test_analysis import CLIPBOARD, SMALL_PHONE, settled
from tests.browser.test_looks import violations
from tests.screenshots.pictures import plain_screenshot
from tests.screenshots.test_ways_in import BLANK, PICTURE, ROWS

AS_FILE = """new File([Uint8Array.from(atob(data), (one) => one.charCodeAt(0))], "a.png", {
    type: "image/png" })"""


def copy(player, picture):
    script = f"data => navigator.clipboard.write([new ClipboardItem({{'image/png': {AS_FILE}}})])"
    player.page.evaluate(script, base64.b64encode(picture).decode())


def drop(player, picture):
    script = f"""data => {{
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add({AS_FILE});
        dispatchEvent(new DragEvent("drop", {{ dataTransfer, cancelable: true }}));
    }}"""
    player.page.evaluate(script, base64.b64encode(picture).decode())


def pick(player, picture):
    with player.page.expect_file_chooser() as picker:
        player.button("Screenshot").click()
    picker.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": picture})


def shows(player, rows):
    expect(player.page.locator("#text")).to_have_value("\n".join(rows))
    return settled(player)


def test_a_pasted_screenshot_gives_the_safe_cell_and_its_proof(new_player):
    player = new_player(**CLIPBOARD, viewport={"width": 1366, "height": 650}).visit("analysis")
    copy(player, PICTURE)
    player.page.keyboard.press("ControlOrMeta+v")
    page = shows(player, ROWS)
    expect(page.locator("#mines")).to_have_value("10")
    expect(page.locator("#assumed")).to_contain_text("assumes 10")
    for part in ("#shot canvas", "#lesson"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    safe = page.locator("[data-heat=safe]").count()
    assert page.locator("#shot [data-safe]").count() == safe > 0
    expect(page.locator("#check")).to_be_hidden()

    drop(player, BLANK)
    expect(page.locator("#problem")).to_contain_text("board")
    expect(page.locator("#shot")).to_be_visible()
    player.button("Clear").click()
    expect(page.locator("#shot")).to_be_hidden()
    player.button("Undo").click()
    page.locator("#shot").click(position={"x": 2, "y": 2})
    page.locator("#tiles").get_by_role("button", name="Flag").click()
    shows(player, ["F........", *ROWS[1:]])


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_on_a_phone_each_doubtful_cell_takes_one_tap(new_player, app):
    app.patches.misread([*ROWS[:3], "..2111171", *ROWS[4:]], [(3, 7), (6, 8), (8, 3)])
    player = new_player(**SMALL_PHONE).visit("analysis")
    page, board = player.page, player.board
    pick(player, PICTURE)
    expect(page.locator("#tiles")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#check-title")).to_contain_text("3 cells are in doubt")
    expect(player.cell(3, 7)).to_have_attribute("data-unsure", "asked")
    assert "may be misread" in player.cell(8, 3).get_attribute("aria-label")
    assert page.locator("#shot [data-unsure]:not([data-unsure=asked])").count() == 3
    assert violations(player) == []
    place = board.bounding_box()

    page.locator("#tiles [value='2']").tap()
    shows(player, ROWS)
    player.tap(8, 3)
    expect(player.cell(8, 3)).to_have_attribute("data-unsure", "asked")
    page.locator("#tiles [aria-pressed=true]").tap()
    expect(board.locator("[data-unsure]")).to_have_count(1)
    assert board.bounding_box() == place

    friend = new_player()
    friend.page.goto(settled(player).url)
    expect(friend.board.locator("[data-unsure]")).to_have_count(1)
    expect(friend.cell(6, 8)).to_have_attribute("data-unsure", "asked")

    page.reload()
    expect(player.cell(6, 8)).to_have_attribute("data-unsure", "asked")
    page.locator("#tiles [value='1']").tap()
    expect(page.locator("#lesson")).to_be_in_viewport(ratio=0.9)
    expect(board.locator("[data-unsure]")).to_have_count(0)


def test_a_screenshot_of_no_usual_size_comes_from_the_game_and_is_not_turned(new_player):
    rows = [row + "." * 16 for row in ROWS[:3]] + [row + row[-1] * 16 for row in ROWS[3:6]]
    player = new_player(**SMALL_PHONE).visit()
    drop(player, plain_screenshot(rows))
    page = shows(player, rows)
    expect(page.locator("#mines")).to_have_value("")
    expect(page.locator("[data-heat=safe]").first).to_be_attached()
    expect(page.locator("[data-turned]")).to_have_count(0)


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_on_a_phone_the_paste_button_takes_a_picture(new_player):
    player = new_player(**CLIPBOARD, **SMALL_PHONE).visit("analysis")
    copy(player, PICTURE)
    player.button("Paste").tap()
    expect(shows(player, ROWS).locator("#lesson")).to_be_in_viewport(ratio=0.9)
    expect(player.page.locator("#text")).not_to_be_focused()

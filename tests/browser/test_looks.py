import itertools
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.chromium import PHONE

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SYSTEMS = {"classic": {}, "dark": {"color_scheme": "dark"}, "contrast": {"contrast": "more"}}

# Mean brightness over a 12 by 12 grid of a screenshot: the picture in grey, without its colours.
IN_GREY = """async bytes => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]),
        {resizeWidth: 12, resizeHeight: 12, resizeQuality: "high"});
    const pen = new OffscreenCanvas(12, 12).getContext("2d");
    pen.filter = "grayscale(1)";
    pen.drawImage(image, 0, 0);
    return [...pen.getImageData(0, 0, 12, 12).data].filter((_, at) => at % 4 === 0);
}"""
# Describing every element that passes would take most of the time.
VIOLATIONS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .map(one => [one.id, one.nodes.map(node => node.html)])"""


def violations(player):
    if not player.page.evaluate("'axe' in window"):
        player.page.evaluate(AXE.read_text(encoding="utf-8"))
    return player.page.evaluate(VIOLATIONS)


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("look", SYSTEMS)
def test_axe_finds_nothing(on_board, look, device):
    player = on_board("*.*. ....", "survey", reduced_motion="reduce", **SYSTEMS[look], **device)
    expect(player.page.locator("html")).to_have_attribute("data-look", look)
    player.click(0, 1)
    player.button("Pause").click()
    expect(player.cell(0, 1)).to_be_hidden()
    assert violations(player) == []
    player.page.locator("#resume").click()
    player.cell(1, 1).click(button="right")
    player.button("Copy a link to this board").click()
    assert violations(player) == []

    player.visit("?rules=modern")
    assert violations(player) == []
    for opener in player.page.locator("[data-opens]").all():
        opener.click()
        assert violations(player) == []
        player.button("Close").click()


@pytest.mark.parametrize("look", SYSTEMS)
def test_every_state_can_be_told_apart_in_grey(on_board, look):
    def grey(player, *cell):
        return player.page.evaluate(IN_GREY, list(player.cell(*cell).screenshot()))

    ordinary = on_board("***... ......", **SYSTEMS[look])
    for cell, button in [((1, 0), "left"), ((0, 0), "right"), ((1, 1), "right"), ((0, 1), "left")]:
        ordinary.click(*cell, button)
    ordinary.sees("FX*... 2W....")
    survey = on_board("***... ......", "survey", **SYSTEMS[look])
    for cell, button in [((0, 0), "right"), ((0, 1), "left"), ((1, 1), "right")]:
        survey.click(*cell, button)
    survey.sees("CX*100 2B2100")
    for player in (ordinary, survey):
        cells = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 5)]
        for one, other in itertools.combinations([grey(player, *cell) for cell in cells], 2):
            assert sum(abs(a - b) > 40 for a, b in zip(one, other, strict=True)) >= 10


def test_numbers_have_their_traditional_colours(on_board):
    player = on_board("*.*.* ...**")
    for cell, colour in [((1, 0), "rgb(0, 0, 255)"), ((0, 1), "rgb(0, 128, 0)")]:
        player.click(*cell)
        expect(player.cell(*cell)).to_have_css("color", colour)


def test_the_look_and_cell_size_are_settings_that_last(player):
    player.button("Settings").click()
    player.page.locator("#look").select_option("dark")
    with player.page.expect_response(
        lambda answer: "cell_size" in (answer.request.post_data or "")
    ):
        player.page.get_by_label("Cell size").select_option("16")
    player.page.reload()
    expect(player.ready().page.locator("html")).to_have_attribute("data-look", "dark")
    assert player.cell(0, 0).bounding_box()["width"] == 16


@pytest.mark.parametrize(("motion", "animation"), [("reduce", "none"), ("no-preference", "pop")])
def test_reduced_motion_is_respected(new_player, motion, animation):
    player = new_player(reduced_motion=motion).visit()
    expect(player.page.locator("#new-best")).to_have_css("animation-name", animation)


@pytest.mark.parametrize("lang", ["en", "es", "zh"])
def test_nothing_overflows_a_narrow_phone(new_player, lang):
    player = new_player(**PHONE).visit(f"?lang={lang}")
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360
    assert len({one.bounding_box()["y"] for one in player.page.locator("#levels *").all()}) == 1
    for opener in player.page.locator("[data-opens]").all():
        opener.tap()
        dialog = player.page.locator("dialog[open]")
        assert dialog.evaluate("dialog => dialog.scrollWidth - dialog.clientWidth") == 0
        player.page.keyboard.press("Escape")

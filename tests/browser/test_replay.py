import json
import re
from dataclasses import replace
from itertools import product

import pytest
from playwright.sync_api import expect

from minewise import formats, generate, messages
from minewise.app.backup import add_imported
from minewise.engine import Origin, Playback, Pointer
from minewise.reviews import review
from minewise.session import Sitting
from tests.browser.test_looks import SYSTEMS, violations
from tests.formats.games import sample_folder
from tests.support.chromium import PHONE
from tests.support.played import LUCKY_WALL, WALL, played, saved

# A needless guess, a flag, an idle click, and a blunder.
MOVES = "o00 o31 f22 o00 o20"
LAPTOP = {"viewport": {"width": 1366, "height": 650}}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}


@pytest.fixture
def watch(new_player, store):
    def open_viewer(**options):
        return new_player(**options).visit(f"replay?game={saved(store, LUCKY_WALL, MOVES)}")

    return open_viewer


def says(player, selector, words):
    expect(player.page.locator(selector)).to_contain_text(words)


def test_a_finished_game_leads_to_its_review_with_the_pointers_path(on_board, store):
    player = on_board(WALL)
    player.click(0, 0)
    player.status_is("playing")
    player.click(3, 1)
    says(player, "#sentence", "Move 2 was a needless guess")
    says(player, "#speech", "Move 2 was a needless guess")
    game = player.game_id
    player.until(lambda: store.track(game))
    track = store.track(game)
    assert (track[-1].y // 16, track[-1].x // 16) == (3, 1)

    player.page.get_by_role("link", name="Review").click()
    player.ready().sees("000 121 ... ...")
    expect(player.cell(3, 1)).to_have_attribute("data-next", "")
    says(player, "#lesson", "33.3%")
    tip = player.page.locator(".arrow").bounding_box()
    assert (tip["x"], tip["y"]) == pytest.approx(player.centre(3, 1), abs=6)


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_the_keys_step_jump_and_show_the_odds(watch):
    player = watch()
    press = player.page.keyboard.press
    says(player, "#moment-title", "Move 3: Blunder")
    press("ArrowRight")
    player.sees("000 121 X.F .3*")
    player.status_is("lost")
    for picture in ("000 121 ..F .3.", "000 121 ... .3.", "000 121 ... ...", "... ... ... ..."):
        press("ArrowLeft")  # It passes over the idle click.
        player.sees(picture)
    press("m")
    says(player, "#speech", "Move 2: Needless guess")
    press("o")
    expect(player.cell(3, 0)).to_have_attribute("data-odds", "33")
    press("m")
    expect(player.cell(3, 0)).to_have_attribute("data-odds", "50")
    press("End")
    expect(player.page.locator("[data-odds]")).to_have_count(0)

    player.cell(0, 0).focus()  # In the grid the arrows read the board, and do not step.
    press("ArrowLeft")
    press("ArrowRight")
    expect(player.cell(0, 1)).to_be_focused()
    player.status_is("lost")


def test_a_review_proves_the_cell_that_was_hit_or_picked(watch):
    player = watch()
    expect(player.cell(2, 0)).to_have_attribute("data-hint", "mine")
    player.button("What was safe").click()
    expect(player.cell(2, 1)).to_have_attribute("data-hint", "safe")
    player.click(2, 2)
    expect(player.cell(2, 2)).to_have_attribute("data-hint", "mine")
    player.cell(3, 0).press("Enter")
    says(player, "#lesson", "50%")
    player.button("Why it was a mine").click()
    expect(player.cell(2, 0)).to_have_attribute("data-hint", "mine")

    player.button("Go to the end").click()
    player.click(3, 2)  # A mine that the loss has laid bare.
    says(player, "#lesson", "50%")
    player.sees("000 121 ..F .3.")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_a_losing_chord_proves_the_mine_that_it_opened(new_player, store):
    player = new_player().visit(f"replay?game={saved(store, WALL, 'o00 f21 c12')}")
    expect(player.cell(2, 2)).to_have_attribute("data-hint", "mine")
    expect(player.cell(2, 1)).to_have_attribute("data-trusted", "")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_the_players_own_keys_work_in_a_replay(watch):
    player = watch()
    keys = {"odds": ["m"], "pause": ["k"], "flag_mode": []}
    assert player.page.request.patch(f"{player.url}/api/settings", data={"keys": keys}).ok
    player.page.reload()
    player.ready().stop_time()
    player.page.keyboard.press("m")
    expect(player.cell(2, 1)).to_have_attribute("data-odds", "0")
    player.page.keyboard.press("k")
    expect(player.page.locator("#play")).to_have_attribute("aria-label", "Pause")


@pytest.mark.any_transport("It is about how the page reads input.")
def test_space_plays_and_pauses_wherever_the_focus_is(watch):
    player = watch()
    page, play = player.page, player.page.locator("#play")
    player.stop_time()
    for focus in ("#odds", "#play", "#speed", "#scrub", "#play-from-here", "#path", "[data-term]"):
        for label in ("Pause", "Play the replay"):
            page.locator(focus).first.press("Space")
            expect(play).to_have_attribute("aria-label", label)
    expect(page.locator("#odds")).to_have_attribute("aria-pressed", "false")
    player.cell(0, 0).press("Space")
    expect(play).to_have_attribute("aria-label", "Pause")

    page.locator("#open-settings").click()
    page.locator("#question-marks").press("Space")
    expect(page.locator("#question-marks")).to_be_checked()
    expect(play).to_have_attribute("aria-label", "Pause")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_back_a_reload_and_the_address_keep_the_moment(watch, new_player):
    player = watch()
    page = player.page
    page.locator("#scrub").fill("1400")
    page.get_by_label("Speed").select_option("4")
    player.button("Odds").click()
    expect(page).to_have_url(re.compile("moves=2$"))
    page.get_by_role("link", name="Play from here").click()
    expect(page.locator("#face")).to_be_visible()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator("#scrub")).to_have_value("1400")
        player.sees("000 121 ... .3.")
        expect(page.get_by_label("Speed")).to_have_value("4")
        expect(player.cell(3, 0)).to_have_attribute("data-odds", "50")
    new_player().visit(page.url.removeprefix(f"{player.url}/")).sees("000 121 ... .3.")


@pytest.mark.any_transport("It is about the page's layout.")
def test_on_a_turned_board_the_pointer_is_right_and_play_opens_on_the_open_cells(new_player, store):
    layout = generate("expert", seed=0, start=(13, 27))
    mine = next(cell for cell in product(range(10, 16), range(24, 30)) if layout.is_mine(*cell))
    sitting = Sitting.on_layout(layout, "modern")
    for ms, cell in [(0, (13, 27)), (1000, mine)]:
        sitting.play("open", cell, ms=ms)
    track = [Pointer(900, "mv", 16 * mine[1] + 8, 16 * mine[0] + 8)]
    store.add_game(replace(sitting.record, track=track), sitting.result)

    player = new_player(**SMALL_PHONE).visit(f"replay?game={sitting.record.id}")
    for width, height in [(640, 360), (360, 640)]:
        player.page.set_viewport_size({"width": width, "height": height})
        expect(player.page.locator("#frame[data-turned]")).to_have_count(int(height > width))
        tip = player.page.locator(".arrow").bounding_box()
        assert (tip["x"], tip["y"]) == pytest.approx(player.centre(*mine), abs=4)

    player.button("Show the whole board").tap()
    expect(player.page.locator("#frame")).to_have_attribute("data-whole", "")
    for corner in [(0, 0), (15, 29)]:
        expect(player.cell(*corner)).to_be_in_viewport(ratio=0.9)

    player.page.get_by_role("link", name="Play from here").tap()
    expect(player.page.locator("#face")).to_be_visible()
    expect(player.cell(13, 27)).to_be_in_viewport(ratio=0.9)


@pytest.mark.any_transport("It is about how the page looks.")
def test_every_figure_explains_itself(watch):
    page = watch().page
    lines = set()
    for name in page.locator("#figures dt button").all():
        name.focus()
        expect(page.locator("#tooltip")).to_be_visible()
        lines.add(page.inner_text("#tooltip"))
    assert len(lines) == page.locator("#figures dd").count() > 8


@pytest.mark.http_only("It needs a hosted server.")
def test_a_download_is_saved_or_else_says_why_not(club, new_player):
    ada = club.member("Ada")
    daily, game = (ada.lose(one)["id"] for one in (ada.begin(ada.daily("expert")), ada.begin()))
    player = new_player(club.url)
    cookie = {"name": "minewise", "value": ada.cookies["minewise"], "url": club.url}
    player.page.context.add_cookies([cookie])
    says(player.visit(f"replay?game={daily}"), "#refusal", "secret until midnight")
    expect(player.page.locator("[download]")).to_have_count(0)

    link = player.visit(f"replay?game={game}").page.get_by_role("link", name="EVF")
    with player.page.expect_download() as download:
        link.click()
    assert download.value.suggested_filename == f"minewise-{game}.evf"
    assert formats.read(download.value.path().read_bytes()).layout.mines == 10
    ada.ok("DELETE", "/me")
    link.click()
    says(player, "#problem", "There is no saved game")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_play_follows_the_clock_and_the_timeline_scrubs(watch):
    player = watch()
    page = player.page
    player.stop_time()
    player.button("Play the replay").click()
    page.clock.run_for(900)
    player.sees("000 121 ... ...")
    page.get_by_label("Speed").select_option("4")
    page.clock.run_for(150)
    player.sees("000 121 ... .3.")
    player.button("Pause").click()
    page.clock.run_for(5000)
    player.sees("000 121 ... .3.")

    box = page.locator("#scrub").bounding_box()
    page.mouse.click(box["x"] + 0.6 * box["width"], box["y"] + box["height"] / 2)
    player.sees("000 121 ..F .3.")
    expect(page.locator("#scrub")).to_have_attribute("aria-valuetext", "2.4 s")
    expect(page.locator('#plot [data-kind="mistake"]')).to_have_count(2)
    expect(page.locator('#plot [data-kind="wait"]')).to_have_count(1)
    page.get_by_role("button", name="Needless guess").click()
    player.sees("000 121 ... ...")
    says(player, '[data-figure="bbbv"]', "2/4")


def test_play_from_here_is_a_practice_game_that_a_reload_resumes(new_player, store):
    player = new_player().visit(f"replay?game={saved(store, WALL, 'o00 o30 o20')}&moves=2")
    player.page.get_by_role("link", name="Play from here").click()
    player.ready().sees("000 121 ... 2..")
    says(player, "#standing", "This is practice")
    player.click(2, 1)
    player.sees("000 121 .3. 2..")
    player.page.reload()
    player.ready().click(3, 2)
    player.status_is("won")
    says(player, "#sentence", "You won by logic alone")


def test_with_no_replay_to_show_the_screen_leads_to_a_game(new_player, store):
    player = new_player().visit("replay")
    says(player, "#refusal", "Every game that you finish is replayed here")
    assert violations(player) == []
    player.page.get_by_role("link", name="Play a game").click()
    player.status_is("ready")

    player.visit(f"replay?game={saved(store, WALL, 'o00')}")
    says(player, "#refusal", "still in play")
    player.page.get_by_role("link", name="Go back to the game").click()
    player.ready().sees("000 121 ... ...")


def test_an_imported_game_opens_in_the_viewer_and_its_players_name_stays_text(new_player, store):
    name = "<img src=x onerror=alert(1)>"
    record = replace(played(WALL, "o00").record, origin=Origin("evf", player=name))
    store.add_game(record, None)
    player = new_player()
    player.page.goto(f"{player.url}/?game={record.id}")
    says(player, "#about", name)
    says(player, "#moment-title", "Unfinished")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_every_real_recording_plays_to_its_result_and_gets_a_review(new_player, store):
    folder, player = sample_folder(), new_player()
    player.page.clock.install()
    for name, expected in json.loads((folder / "expected.json").read_text("utf-8")).items():
        record = formats.read_file(folder / name)
        player.visit(f"replay?game={add_imported(store, record)[0]}")
        says(player, "#sentence", review(record).sentence())
        player.page.keyboard.press("p")
        player.status_is("playing")
        player.page.clock.fast_forward(record.events[-1].ms)
        player.status_is("won" if expected["won"] else "lost")
        player.sees(" ".join(Playback(record).finish().game.looks))
        says(player, '[data-figure="bbbv"]', f"{expected['bbbv_solved']}/{expected['bbbv']}")


@pytest.mark.parametrize(
    ("look", "lang", "device"),
    [("classic", "en", LAPTOP), ("dark", "es", SMALL_PHONE), ("contrast", "zh", SMALL_PHONE)],
)
@pytest.mark.any_transport("It is about how the page looks.")
def test_axe_finds_nothing_and_nothing_overflows(watch, look, lang, device):
    player = watch(**SYSTEMS[look], **device)
    place = player.cell(0, 0).bounding_box()
    player.page.locator("#open-settings").click()
    player.page.locator("#language").select_option(lang)
    player.page.keyboard.press("Escape")
    says(player, "#sentence", messages.text("review.lost.blunder", lang, move=3))
    player.page.locator("#odds").click()
    expect(player.cell(2, 1)).to_have_attribute("data-odds", "0")
    expect(player.page.locator("#lesson")).to_be_in_viewport()
    assert player.cell(0, 0).bounding_box() == pytest.approx(place, abs=0.1)
    width = player.page.viewport_size["width"]
    assert (violations(player), player.page.evaluate("document.body.scrollWidth")) == ([], width)

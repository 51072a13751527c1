import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from minewise import formats
from minewise.app.backfill import catch_up
from minewise.store import Dates, Store
from tests.browser.test_looks import SYSTEMS, violations
from tests.history.games import IN_PLAY, LINK, MISTAKEN, UNLUCKY, WON, keep, recording
from tests.history.test_archive import with_a_long_game
from tests.support.chromium import PHONE
from tests.support.pupil import Pupil

NOON = 1_767_268_800_000  # Of 2026-01-01 in UTC.
DAY = 86_400_000


@pytest.fixture
def month_of_games(store):
    for day, game in enumerate([WON, UNLUCKY, MISTAKEN, WON] * 8):
        keep(store, game, id=f"day{day}", ms=9000 - 100 * day, dates=Dates(0, NOON + day * DAY))
    keep(store, IN_PLAY, id="going", dates=Dates(NOON - DAY, None))
    catch_up(store)  # Or a slow machine would redraw the screen as the figures came.


def drop(player, *files):
    """Through the browser's own drag and drop, as from a file manager."""
    dragged = {"items": [], "files": list(map(str, files)), "dragOperationsMask": 1}
    for phase in ("dragEnter", "dragOver", "dragOver", "drop"):
        if phase == "drop":
            expect(player.page.locator("#drop-veil")).to_be_visible()
        event = {"type": phase, "x": 150, "y": 200, "data": dragged}
        player._devtools.send("Input.dispatchDragEvent", event)


def test_the_page_shows_totals_records_and_plots(month_of_games, new_player):
    player = new_player().visit()
    page = player.page
    page.get_by_role("link", name="Progress", exact=True).click()
    player.ready().page.get_by_role("link", name="Records and games").click()
    expect(page.locator("#totals dt + dd")).to_have_text(["32", "50%", "1", "0.25"])
    expect(page.locator("#losses .legend")).to_contain_text("Mistake 25%Bad luck 25%")
    expect(page.locator("#measure [value=time]")).to_be_hidden()
    expect(page.locator("#levels tbody tr").first).to_be_in_viewport(ratio=1)
    player.ready().button("Avoidable risks per game").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("could have been avoided")
    page.get_by_role("link", name="Practise my mistakes").click()
    expect(page.locator("#navigation [aria-current]")).to_have_text("Puzzles")
    page.go_back()

    page.get_by_label("Level", exact=True).select_option(label="4×2/1")
    expect(page.locator("#totals dt + dd").first).to_have_text("24")
    expect(page.locator("#progress circle")).to_have_count(16)
    expect(page.get_by_role("img", name="Time: from 8.65 s to 6.25 s")).to_be_visible()
    player.button("By month").click()
    expect(page.locator("#progress circle")).to_have_count(2)
    page.locator("#levels").get_by_role("link", name="5.900 s").first.click()
    expect(page).to_have_url(re.compile("/replay[?]game=day31"))
    page.go_back()
    expect(player.button("By month")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Level", exact=True)).to_have_value("4x2/1_modern_random")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_today_efficiency_and_abandoned_games_are_shown(store, new_player):
    midnight = NOON + 3 * 3_600_000  # Of 2026-01-02 in Tokyo.
    for at, game in enumerate([WON, WON, IN_PLAY, UNLUCKY, IN_PLAY], midnight - 1):
        keep(store, game, id=f"at{at - midnight}", dates=Dates(at, at))
    player = new_player(timezone_id="Asia/Tokyo")
    page = player.page
    page.clock.set_fixed_time(midnight / 1000 + 60)
    player.visit("history")
    today = "2 games · 1 won (50%) · 2 sec of play · 1 abandoned game"
    expect(page.locator("#today-totals")).to_have_text(today)
    expect(page.locator("#today a").last).to_have_attribute(
        "href", f"{player.root}/replay?game=at0"
    )
    expect(page.locator("#totals > div").nth(2)).to_have_text("Abandoned150% won with them")
    player.button("Efficiency").click()
    expect(page.locator("#levels .best a")).to_have_text("1.000")
    outcomes = page.locator("#games tbody .outcome")
    expect(outcomes).to_have_text(["In play", "Lost: luck", "Abandoned", "Won", "Won"])
    assert violations(player) == []
    page.get_by_label("Result", exact=True).select_option("abandoned")
    expect(outcomes).to_have_count(1)
    outcomes.click()
    player.status_is("playing")


def test_games_are_paged_filtered_and_saved(month_of_games, new_player):
    player = new_player(timezone_id="UTC").visit("history")
    page, rows = player.page, player.page.locator("#games tbody tr")
    expect(rows).to_have_count(25)
    player.button("Older").click()
    expect(rows).to_have_count(8)
    expect(rows.last.get_by_role("link")).to_have_attribute("href", f"{player.root}/?game=going")
    page.get_by_label("Result", exact=True).select_option("mistake")
    page.get_by_label("From", exact=True).fill("2026-01-03")
    page.get_by_label("To", exact=True).fill("2026-01-11")
    expect(rows.locator(".outcome")).to_have_text(["Lost: mistake"] * 3)
    with page.expect_download() as table:
        page.get_by_role("link", name="These games as CSV").click()
    assert len(table.value.path().read_text("utf-8").splitlines()) == 4
    with page.expect_download() as file:
        rows.first.get_by_role("button", name="Save this game").click()
        page.get_by_role("link", name="Save as EVF").click()
    assert formats.load(file.value.path()).figures.seconds == 8
    page.get_by_label("From", exact=True).fill("2026-01-12")
    player.button("Clear the filters").click()
    expect(rows).to_have_count(25)


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_a_page_is_turned_even_if_the_list_is_refreshed_meanwhile(month_of_games, new_player):
    def with_figures_to_come(route):
        route.fulfill(json=route.fetch().json() | {"waiting": 1})

    player = new_player()
    player.page.route("**/api/stats*", with_figures_to_come)
    player.page.route("**/api/history?*before=*", lambda route: None, times=1)  # It is overtaken.
    player.visit("history").button("Older").click()
    expect(player.page.locator("#page-number")).to_have_text("Page 2")
    player.page.unroute_all(behavior="ignoreErrors")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_back_returns_to_the_same_page_filters_and_place(month_of_games, new_player):
    player = new_player(timezone_id="UTC", **PHONE).visit("history")
    page, rows = player.page, player.page.locator("#games tbody tr")
    page.get_by_role("link", name="Games ↓").click()
    with player.holding("**/api/history?*since=*"):  # An early click must still count.
        page.get_by_label("From", exact=True).fill("2026-01-03")
        player.button("Older").click()
    expect(rows).to_have_count(5)
    rows.last.scroll_into_view_if_needed()
    place = rows.last.bounding_box()
    rows.last.get_by_role("link").dispatch_event("click")
    expect(page).to_have_url(re.compile("/replay[?]game=day2$"))
    player.ready().page.go_back()
    expect(rows).to_have_count(5)
    expect(player.ready().page.locator("#page-number")).to_have_text("Page 2")
    expect(page.get_by_label("From", exact=True)).to_have_value("2026-01-03")
    assert rows.last.bounding_box() == pytest.approx(place, abs=1)  # Scrolling is in whole pixels.

    page.go_back()  # To before the jump, when there was no filter.
    expect(page.get_by_label("From", exact=True)).to_have_value("")
    expect(rows).to_have_count(25)


@pytest.mark.parametrize(
    ("look", "lang", "device"),
    [("classic", "en", {}), ("dark", "es", PHONE), ("contrast", "zh", PHONE)],
)
@pytest.mark.any_transport("It is about how the page looks.")
def test_axe_finds_nothing_and_nothing_overflows(month_of_games, new_player, look, lang, device):
    player = new_player(**SYSTEMS[look], **device).visit(f"history?lang={lang}")
    player.page.locator("#progress summary").click()
    assert violations(player) == []
    assert player.page.evaluate("document.documentElement.scrollWidth <= screen.width")


def test_an_address_that_makes_no_sense_is_reported_over_a_working_page(new_player):
    page = new_player().visit("history?level=huge").page
    expect(page.get_by_role("alert")).to_contain_text("not a size")
    expect(page.locator("#empty")).to_contain_text("Finish a game")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_each_empty_list_says_what_will_be_there_and_leads_to_it(new_player):
    player = new_player().visit("history?source=imported")
    empty = player.page.locator("#empty")
    expect(empty).to_contain_text("Games from other programs will show here")
    with player.page.expect_file_chooser():
        player.button("Choose files…").click()
    player.button("Practice").click()
    empty.get_by_role("link", name="Pick a game to replay").click()
    expect(empty).to_contain_text("Your progress will show here")
    empty.get_by_role("link", name="Play a game").click()
    player.status_is("ready")


def test_a_dropped_recording_opens_in_the_viewer_and_a_board_starts_a_game(player, tmp_path):
    (tmp_path / "game.evf").write_bytes(recording())
    (tmp_path / "board.link").write_text(LINK)
    drop(player, tmp_path / "game.evf")
    expect(player.page).to_have_url(re.compile("/replay[?]game="))
    drop(player.ready(), tmp_path / "board.link")
    expect(player.page).not_to_have_url(re.compile("/replay"))
    player.ready().sees(".... ....")


def test_a_dropped_folder_is_imported_with_a_report_and_names_stay_text(new_player, tmp_path):
    name, folder = "<img src=x><b>王", tmp_path / "folder"
    (folder / "inner").mkdir(parents=True)
    (folder / "inner" / "a.EVF").write_bytes(recording(player=name))
    (folder / "<i>cut.evf").write_bytes(recording()[:50])
    (folder / "notes.doc").write_text("no recording")
    player = new_player().visit("history")
    drop(player, folder)
    report = player.page.get_by_role("dialog")
    expect(report).to_contain_text("Imported: 1. Already here: 0. Failed: 1.")
    expect(report).to_contain_text("<i>cut.evf")
    assert violations(player) == []
    with player.page.expect_response("**/training/recordings"):
        report.get_by_label("These recordings are mine").check()
    player.button("See the history").click()
    expect(player.page.get_by_label("Mine", exact=True)).to_be_checked()
    expect(player.page.locator("#games bdi")).to_have_text(name)
    expect(player.page.locator("#games bdi")).to_be_in_viewport()
    expect(player.page.locator("#losses")).to_contain_text("No losses yet")


def test_recordings_are_marked_as_mine_one_by_one_by_the_page_or_all(store, new_player, tmp_path):
    pupil = Pupil(store)
    for ms in range(1000, 1300, 10):
        pupil.call("POST", "/imports", recording(ms=ms))
    player = new_player().visit("history?source=imported")
    page = player.page
    these, first = page.locator("#mine"), page.get_by_label("Mine", exact=True).first
    everywhere = player.button("Apply to all imported games")
    for control, marked in [(first, 1), (these, 25), (everywhere, 30), (these, 5), (everywhere, 0)]:
        with page.expect_response("**/training/recordings"):
            control.click()
        assert len(pupil.get("/history")["mine"]) == marked
        expect(page.locator("#games :checked")).to_have_count({30: 25, 5: 0}.get(marked, marked))
    assert violations(player) == []

    files = [tmp_path / "new.evf", tmp_path / "newer.evf"]
    for ms, file in enumerate(files, 2000):
        file.write_bytes(recording(ms=ms))
    drop(player, *files)
    page.get_by_role("dialog").get_by_label("These recordings are mine").check()
    expect(page.locator("#games :checked")).to_have_count(2)


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_a_list_that_was_read_before_a_mark_does_not_untick_it(store, new_player):
    Pupil(store).call("POST", "/imports", recording())
    player, held = new_player().visit("history?source=imported"), []
    page = player.page
    page.route(
        "**/api/history?*since=*",
        lambda call: call.fallback() if held else held.append((call, call.fetch())),
    )
    page.get_by_label("From", exact=True).fill("2000-01-01")
    box = player.until(lambda: held).page.get_by_label("Mine", exact=True)
    box.check()
    player.idle("/recordings")
    [(call, stale)] = held
    call.fulfill(response=stale)
    player.idle()
    expect(box).to_be_checked()


def test_a_game_that_is_left_out_of_an_archive_is_reported(new_player, tmp_path):
    with closing(Store(tmp_path / "other.db")) as other:
        archive = with_a_long_game(other, "events", ["pause", 1, None, None], 200_000)
    (tmp_path / "all.jsonl").write_bytes(archive)
    player = new_player().visit("history")
    drop(player, tmp_path / "all.jsonl")
    report = player.page.get_by_role("dialog")
    expect(report).to_contain_text("Imported: 1. Already here: 0. Failed: 1.")
    expect(report).to_contain_text("line 2 of the archive")
    player.button("See the history").click()
    expect(player.page.locator("#games tbody tr")).to_be_in_viewport()


def test_a_picked_file_that_is_too_large_is_refused(new_player, tmp_path):
    (tmp_path / "big.avf").write_bytes(bytes(10_000_001))
    player = new_player().visit("history")
    with player.page.expect_file_chooser() as chooser:
        player.button("Import…").click()
    chooser.value.set_files(tmp_path / "big.avf")
    expect(player.page.get_by_role("dialog")).to_contain_text(re.compile("(up to|limit is) 10 MB"))


@pytest.mark.any_transport("It makes no call.")
def test_a_rate_is_written_as_0_or_100_percent_only_if_it_is_that(new_player):
    page = new_player().visit().page
    written = page.evaluate(
        """async () => {
            const script = document.querySelector("script[type=module]").src;
            const { percentText } = await import(new URL("shared/format.js", script));
            return [0, 0.0002, 0.25, 0.9998, 1].map((share) => percentText(share));
        }"""
    )
    assert written == ["0%", "0.02%", "25%", "99.98%", "100%"]

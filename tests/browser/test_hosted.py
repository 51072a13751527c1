import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from minewise import MinewiseError, formats, messages
from minewise.hosting.app import create_hosted_app
from minewise.hosting.site import Site
from minewise.store.database import Database
from minewise.store.players import Players
from tests.browser.test_looks import SYSTEMS, violations
from tests.browser.test_rush import in_play
from tests.history.games import recording
from tests.support.boards import layout_of, safe_cells
from tests.support.chromium import PHONE
from tests.support.club import DAY_MS
from tests.support.servers import serving_app

pytestmark = pytest.mark.http_only("It needs a hosted server.")

ON_ITS_SIDE = PHONE | {"viewport": {"width": 740, "height": 360}}
MARKUP = "<img src=x onerror=a()>"


@pytest.fixture
def database(tmp_path):
    return tmp_path / "club.db"


def clear(player, layout):
    player.click(*layout.start)
    expect(player.cell(*layout.start)).to_have_attribute("data-state", "open")
    for row, column in safe_cells(layout):
        if player.picture().split()[row][column] == ".":
            player.click(row, column)
            expect(player.cell(row, column)).to_have_attribute("data-state", "open")
    player.status_is("won")


def link(player, name):
    return player.page.get_by_role("link", name=name, exact=True)


def test_a_visitor_wins_the_daily_board_takes_a_name_and_is_watched_next_day(club, visitor):
    player = visitor("?daily=beginner")
    expect(player.button("Hint")).to_be_disabled()
    clear(player, club.layout({"id": player.game_id}))
    expect(player.page.locator("#daily-result")).to_have_text("Place 1 of 1 · Streak: 1 day")
    expect(link(player, "Review")).to_be_hidden()
    link(player, "Leaderboard").click()
    link(player.ready(), "Pick a name").click()
    player.ready().page.get_by_label("Display name").fill(MARKUP)
    player.page.keyboard.press("Enter")
    expect(player.page.get_by_text("Saved.")).to_be_visible()

    other = visitor("daily")
    expect(other.page.locator("#leaders tbody")).to_contain_text(MARKUP)
    expect(other.page.locator("#leaders a, #leaders img")).to_have_count(0)
    club.wait(DAY_MS)
    other.visit("daily").button("The day before").click()
    other.page.locator("#leaders a").click()
    expect(other.ready().page.locator("#about")).to_contain_text(MARKUP)


def test_a_reload_or_a_key_costs_no_try_and_a_loss_shows_one_mine(club, visitor):
    player = visitor("?daily=intermediate")
    player.click(0, 0)
    player.status_is("playing")
    club.wait(7000)
    player.page.reload()
    assert int(player.ready().page.locator("#clock").get_attribute("data-value")) >= 7
    for key in "hobp":
        player.page.keyboard.press(key)
    player.click(*min(club.layout({"id": player.game_id}).mine_cells))
    player.status_is("lost")
    assert re.findall("[X*]", player.picture()) == ["X"]
    expect(player.page.locator("#sentence")).to_contain_text("secret until midnight")
    for part in ("#problem", "#take-back", "#again", "#copy-link"):
        expect(player.page.locator(part)).to_be_hidden()


def test_a_finished_game_is_shared_by_its_link_or_its_address(club, visitor):
    ada = club.member()
    game = ada.lose(ada.begin())
    player = visitor(f"?game={game['id']}", like=ada)
    player.button("Share this game").click()
    expect(player.page.locator("#link")).to_have_value(f"{club.url}/replay?game={game['id']}")
    other = visitor(f"?game={game['id']}")
    expect(other.page.locator("#viewer")).to_be_visible()
    expect(other.visit(f"?game={ada.begin()['id']}").page.locator("#problem")).to_be_visible()


def test_leaving_a_daily_try_says_that_its_clock_runs_on(visitor):
    player = visitor("?daily=expert")
    player.click(0, 0)
    player.status_is("playing")
    player.page.locator("#face").click()
    expect(player.page.get_by_text("clock is still running")).to_be_visible()


def test_an_ordinary_win_shows_its_place_for_all_time(club, visitor):
    ada = club.member("Ada")
    player = visitor(f"?game={ada.win(ada.begin())['id']}", like=ada)
    player.button("Settings").click()
    player.page.get_by_label("Language").select_option("es")
    player.page.keyboard.press("Escape")
    expect(player.page.locator("#daily-result")).to_have_text("Puesto 1 de 1")
    player.page.locator("#to-daily").click()
    expect(player.ready().page.locator("#leaders tbody")).to_contain_text("Ada")


def test_the_club_has_the_leaderboards_and_leads_to_the_account(club, visitor):
    ada = club.member("Ada")
    ada.win(ada.begin())
    player = visitor("daily?span=all-time", like=ada, **PHONE)
    page = player.page
    expect(page.locator("#navigation [aria-current]")).to_have_text("Club")
    expect(page.locator("#leaders [data-own]")).to_contain_text("Ada")
    player.button("Expert").click()
    expect(page.locator("#nobody")).to_contain_text("first place is free")
    expect(link(player, "Play a game")).to_be_visible()
    link(player, "Account").click()
    expect(page.get_by_label("Display name")).to_have_value("Ada")
    expect(page.locator("#navigation [aria-current]")).to_have_text("Club")


def test_best_times_list_the_plain_levels_first(club, visitor):
    ada = club.member()
    for choices in [{"size": "7x7/12"}, {"size": "expert"}, {"boards": "no-guess"}, {}]:
        ada.lose(ada.begin(**choices))
    ada.win(ada.begin())
    levels = visitor("history", like=ada).page.locator("#levels tbody th")
    expect(levels).to_have_text(["Beginner", "Beginner, No guess", "Expert", "7×7/12"])


def test_a_secret_daily_board_says_why_it_cannot_be_saved_until_midnight(club, visitor):
    ada = club.member()
    game = ada.lose(ada.begin(ada.daily("expert")))
    player = visitor("history", like=ada)
    player.button("Save this game").click()
    dialog = player.page.get_by_role("dialog")
    expect(dialog).to_contain_text("stays secret until midnight UTC")
    expect(dialog.get_by_role("link")).to_have_count(0)
    assert violations(player) == []
    club.wait_for_midnight()
    player.visit("history").button("Save this game").click()
    with player.page.expect_download() as file:
        dialog.get_by_role("link", name="Save as MBF").click()
    assert formats.load(file.value.path()).layout.mine_cells == club.layout(game).mine_cells


def test_see_the_history_shows_the_games_of_a_backup_and_of_recordings(club, visitor, tmp_path):
    ada = club.member()
    ada.win(ada.begin())
    (tmp_path / "backup.jsonl.gz").write_bytes(ada.get("/archive").content)
    for ms in (1000, 2000):
        (tmp_path / f"{ms}.evf").write_bytes(recording(ms=ms))
    player = visitor("history", **PHONE)
    rows = player.page.locator("#games tbody tr")
    for pattern, count in [("*.gz", 1), ("*.evf", 3)]:
        with player.page.expect_file_chooser() as chooser:
            player.ready().button("Import…").click()
        chooser.value.set_files(list(tmp_path.glob(pattern)))
        player.button("See the history").click()
        expect(rows).to_have_count(count)
        expect(rows.first).to_be_in_viewport()


def test_the_forms_of_the_account_refuse_in_the_language_of_the_player(club, visitor):
    club.serve(join_codes=True)
    page = visitor("account?lang=zh").page
    for field, typed in [
        ("name", "名" * 300),
        ("join", " "),
        ("join", "码" * 300),
        ("recover", ""),
        ("recover", "0000"),
    ]:
        page.locator(f"#{field}").fill(typed)
        page.keyboard.press("Enter")
        refusal = page.locator(f"#{field}-form:not([aria-busy]) .refused")
        expect(refusal).to_have_text(re.compile("^[^A-Za-z]+$"))


def test_a_player_with_no_recovery_code_is_warned_before_leaving_their_account(club, visitor):
    ada, code = club.member("Ada"), club.member("Bo").ok("POST", "/me/recovery-code")["code"]
    player = visitor("account", like=ada)
    player.page.locator("#recover").fill(code)
    for way_out in ("#sign-out", "#recover-form button"):
        player.page.locator(way_out).click()
        expect(player.page.locator("#sure")).to_contain_text("You have no recovery code")
        player.button("Cancel").click()
    assert ada.ok("GET", "/me")["name"] == "Ada"
    player.page.locator("#recover-form button").click()
    player.page.locator("#sure-yes").click()
    expect(player.page.get_by_label("Display name")).to_have_value("Bo")


def test_a_recovery_code_offers_to_keep_the_games_of_a_device_with_no_name(club, visitor):
    phone, bo = club.member(), club.member("Bo")
    phone.ok("GET", "/me")
    player = visitor("account", like=phone, **PHONE)
    game = phone.lose(phone.begin())
    player.page.locator("#recover").fill(bo.ok("POST", "/me/recovery-code")["code"])
    player.button("Use it").click()
    expect(player.button("Leave them")).to_be_in_viewport(ratio=1)
    assert violations(player) == []
    player.button("Keep them").click()
    expect(player.page.get_by_label("Display name")).to_have_value("Bo")
    assert [one["id"] for one in bo.ok("GET", "/history")["games"]] == [game["id"]]


def test_a_guest_who_has_only_played_rush_is_asked_whether_to_keep_it(club, visitor):
    player, bo = visitor("rush"), club.member("Bo")
    player.button("Start").click()
    for number in range(12):  # As fast as the page allows, and past the puzzles made at the start.
        for cell in in_play(player, number).answers:
            player.click(*cell)
    in_play(player, 12)
    expect(player.page.locator("#problem")).to_be_hidden()
    player.visit("account").page.locator("#recover").fill(
        bo.ok("POST", "/me/recovery-code")["code"]
    )
    player.button("Use it").click()
    player.page.get_by_role("button", name="Keep").click()
    expect(player.page.get_by_label("Display name")).to_have_value("Bo")
    assert bo.ok("GET", "/training")["rush_best"] == 12


def test_an_account_tab_that_was_left_open_acts_for_nobody_who_has_signed_in_since(club, visitor):
    bo = club.member("Bo")
    player = visitor("account", like=club.member("Ada"))
    cookie = {"name": "minewise", "value": bo.cookies["minewise"], "url": club.url}
    player.page.context.add_cookies([cookie])
    player.page.locator("#erase").click()
    player.page.locator("#sure-yes").click()
    expect(player.page.get_by_text("Nothing was done")).to_be_visible()
    expect(player.page.get_by_label("Display name")).to_have_value("Bo")
    assert bo.ok("GET", "/me")["name"] == "Bo"
    with player.page.expect_download() as download:
        link(player, "Download my games").click()
    assert (download.value.failure(), download.value.suggested_filename) == (
        None,
        "minewise.jsonl.gz",
    )


def test_joining_moving_to_another_device_and_deleting(club, visitor):
    club.serve(join_codes=True)
    player = visitor("?daily=expert", **PHONE)
    link(player, "Account").click()
    for code, said in [
        ("0000", "join code is wrong"),
        (*Players(club.database).new_join_codes(1), "have joined"),
    ]:
        player.ready().page.get_by_label("Join code").fill(code)
        player.button("Join").click()
        expect(player.page.get_by_text(said)).to_be_visible()
    player.button("Make a recovery code").click()
    expect(player.page.get_by_label("Your recovery code")).to_be_visible()
    assert player.page.locator("#code").evaluate("code => code.scrollWidth <= code.clientWidth")
    expect(player.page.locator("#join-form")).to_contain_text("have joined")
    phone = visitor("account", **PHONE)
    phone.page.locator("#recover").fill(player.page.locator("#code").input_value())
    phone.button("Use it").click()
    expect(phone.page.get_by_text("Welcome back.")).to_be_visible()
    game_id = phone.visit("?daily=expert").game_id
    assert player.visit("?daily=expert").game_id == game_id
    player.visit("account").button("Delete my data").click()
    assert violations(player) == []
    player.button("Cancel").click()
    assert game_id in str(club.dump()["games"])
    player.page.locator("#erase").click()
    player.page.locator("#sure-yes").click()
    expect(player.page.get_by_text("Your data is deleted.")).to_be_visible()
    assert game_id not in str(club.dump()["games"])


def test_the_page_says_when_it_is_offline_and_then_plays_what_was_clicked(
    club, new_player, monkeypatch
):
    club.serve()
    with ExitStack() as first:
        url = first.enter_context(serving_app(create_hosted_app(club.host, Site())))
        player = new_player(url).visit()
    problem = player.page.locator("#problem")
    player.click(0, 0, "right")
    expect(problem).to_contain_text("Cannot reach the server")
    player.click(0, 1, "right")
    with serving_app(create_hosted_app(club.host, Site()), int(url.rpartition(":")[2])):
        expect(player.cell(0, 1)).to_have_attribute("data-state", "flag")
        expect(problem).to_be_hidden()
        with monkeypatch.context() as patch:
            patch.setattr(Database, "transaction", lambda *_, **__: refuse())
            player.click(0, 2, "right")
            expect(problem).to_contain_text("Cannot reach the server")
        player.sees("FFF......" + " ........." * 8)


def refuse():
    raise MinewiseError("database-unusable", name="it", reason="it is restarting")


@pytest.mark.parametrize(
    ("look", "lang", "device"),
    [("classic", "es", PHONE), ("dark", "zh", ON_ITS_SIDE), ("contrast", "en", {})],
)
def test_axe_finds_nothing_and_nothing_overflows(club, visitor, look, lang, device):
    ada = club.member("W" * 24)
    for member in (club.member(), ada):
        member.win(member.begin(member.daily()), 123_456)
    ada.win(ada.begin())
    player = visitor(f"daily?lang={lang}", like=ada, **SYSTEMS[look], **device)
    expect(player.page.locator("main h2")).to_have_text(messages.text("web.daily.heading", lang))
    for query in ["daily?", "club?span=all-time&", "account?", "history?", "?daily=beginner&"]:
        player.go_to(f"{query}lang={lang}")
        assert violations(player) == []
        assert player.page.evaluate("document.documentElement.scrollWidth <= screen.width")
    assert player.go_to("daily").page.locator("#tries").bounding_box()["width"] > 300


def clock_seconds(player):
    return int(player.page.get_attribute("#clock", "data-value"))


def test_a_hidden_tab_is_paused_from_when_it_was_hidden(club, visitor):
    def set_hidden(hidden):
        player.idle("/heartbeat")  # The page sends none while another is on its way.
        with player.page.expect_response("**/heartbeat"):
            player.page.evaluate(
                """hidden => {
                    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
                    document.dispatchEvent(new Event("visibilitychange"));
                }""",
                hidden,
            )

    player = visitor()
    player.stop_time()  # Or the heartbeat of each second would pass for the one on hiding.
    player.visit(f"?board={layout_of('*.*.*.').id}").click(0, 1)
    player.status_is("playing")
    with player.page.expect_response("**/heartbeat"):
        player.page.clock.run_for(1)
    club.wait(4000)
    set_hidden(True)
    club.wait(600_000)
    set_hidden(False)
    expect(player.page.locator("#resume")).to_be_visible()
    assert clock_seconds(player) == 4


def test_a_daily_try_counts_an_outage_once(club, visitor):
    player = visitor()
    player.page.clock.install()
    player.page.route_web_socket("**/api/socket", lambda _: None)  # So that moves go over HTTP.
    player.visit("?daily=intermediate").click(0, 0)
    player.status_is("playing")
    mine = min(club.layout({"id": player.game_id}).mine_cells)
    player.page.route("**/moves", lambda route: route.abort())
    player.click(*mine, "right")
    expect(player.page.locator("#problem")).to_be_visible()
    club.wait(400_000)
    player.page.clock.fast_forward(400_000)
    player.page.unroute("**/moves")
    expect(player.page.locator("#speech")).to_contain_text("flag")  # It is said once answered.
    assert 400 <= clock_seconds(player) < 800

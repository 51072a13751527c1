"""What a visitor sees and can do before Python has loaded, and when it cannot load."""

import re
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect
from selenium.webdriver.support.wait import WebDriverWait

from minewise import Layout, messages
from minewise.publishing.documents import SITE_SCREENS
from tests.browser.test_accessibility import faults_in_each_look
from tests.support.chromium import PHONE, Player, executable, tabs
from tests.support.site import Files, serving_folder

BOARD = Layout.parse("S...*\n....*\n.*...")
PLACES = """[...document.querySelectorAll(".cell, #tools > *, #side")]
    .map(element => JSON.stringify(element.getBoundingClientRect()))"""
CALL = """async ([route, input]) => {
    const scripts = document.querySelector("[data-scripts]").dataset.scripts;
    return (await import(`./${scripts}api.js`)).call(route, input);
}"""


class SlowFiles(Files):
    """Sends half of Python, and the rest when `arrives` is set, unless the line `is_cut`."""

    def copyfile(self, source, output):
        if self.path.endswith(".wasm"):
            output.write(source.read(Path(source.name).stat().st_size // 2))
            self.server.arrives.wait()
            if self.server.is_cut:
                self.close_connection = True
                return
        super().copyfile(source, output)


@pytest.fixture
def server(site_folder):
    with serving_folder(site_folder, SlowFiles) as server:
        server.arrives, server.is_cut = threading.Event(), False
        yield server
        server.is_cut = True
        server.arrives.set()


@pytest.fixture
def pupil(browser, server):
    """A phone on plain http, which is no secure context. Its host's name leads to loopback."""
    rule = "--host-resolver-rules=MAP classroom.test 127.0.0.1"
    own = browser.browser_type.launch(
        executable_path=executable(), args=[rule, "--no-proxy-server"]
    )
    with closing(own), tabs(own) as open_tab:
        yield open_tab(server.url.replace("127.0.0.1", "classroom.test"), **PHONE, locale="es")


@contextmanager
def python_held_back(page):
    """Has the worker's script wait, so that no processor time goes into starting Python."""
    page.context.route("**/static/worker.js", lambda route: None)
    yield
    page.context.unroute_all(behavior="ignoreErrors")


def early(player, address):
    player.page.goto(f"{player.url}/{address}")
    player.page.wait_for_selector("body[data-early]")
    return player


def said(name, lang="en"):
    return messages.text(f"site.loading.{name}", lang)


def test_on_plain_http_early_clicks_outlast_a_broken_download_and_cost_no_time(server, pupil):
    player, page = pupil, pupil.page
    early(player, f"?board={BOARD.id}")
    assert page.evaluate("navigator.serviceWorker") is None
    expect(player.cell(0, 0)).to_have_attribute("data-note", "start")
    expect(page.locator("#counter")).to_have_attribute("aria-label", re.compile("3$"))
    places = page.evaluate(PLACES)

    # The bar stands at the share of the bytes that the server has sent.
    sizes = {path.name: path.stat().st_size for path in server.folder.glob("app-*/py*/*")}
    whole = sum(sizes.values()) - sizes["workbook.tgz"] - sizes["screenshots.tgz"]
    sent = 1 - sizes["pyodide.asm.wasm"] / 2 / whole
    bar = page.locator("#loading-bar")
    while float((shown := bar.get_attribute("value")) or 0) < sent - 0.1:
        expect(bar).not_to_have_attribute("value", shown or "")
    assert bar.evaluate("bar => bar.value") <= sent + 0.02
    expect(page.locator("#loading-stage")).to_have_text(said("fetching", "es"))

    player.tap(0, 0)
    page.locator("#flag-mode").tap()
    player.tap(2, 1)
    expect(player.cell(0, 0)).to_have_attribute("data-pending", "open")
    expect(player.cell(2, 1)).to_have_attribute("data-pending", "flag")
    expect(page.locator("#loading-note")).to_have_text(said("kept", "es"))
    assert faults_in_each_look(player) == []

    server.is_cut = True
    server.arrives.set()
    expect(page.locator("#loading-stage")).to_have_text(said("download-failed", "es"))
    assert faults_in_each_look(player) == []
    server.is_cut = False
    # A clock that began at the click would read more than the time since this retry.
    retried_ms = page.evaluate("performance.now()")
    player.button(said("retry", "es")).tap()

    player.ready().sees("0002. 1112. .F...")
    assert page.evaluate(PLACES) == places
    expect(page.locator("[data-pending]")).to_have_count(0)
    expect(page.locator("#loading")).to_be_hidden()
    page.locator("#pause").tap()
    expect(page.locator("#resume")).to_be_visible()
    game = page.evaluate(CALL, ["GET /games/{id}", {"id": player.game_id}])
    assert game["elapsed_ms"] < page.evaluate("performance.now()") - retried_ms


def test_a_click_is_played_only_on_the_board_that_it_was_meant_for(server, new_visitor):
    player = early(new_visitor(server.url, service_workers="block"), "")
    page = player.page
    player.click(0, 0)
    expect(page.locator("[data-pending]")).to_have_count(1)
    player.button("Expert").click()
    expect(page.locator(".cell")).to_have_count(480)
    expect(page.locator("[data-pending], [data-pressed]")).to_have_count(0)
    player.click(15, 29, "right")
    places = page.evaluate(PLACES)
    server.arrives.set()
    flagged = " ".join(["." * 30] * 15 + ["." * 29 + "F"])
    player.ready().sees(flagged)
    assert page.evaluate(PLACES) == places
    assert page.evaluate(CALL, ["GET /settings", {}])["size"] == "30x16/99"

    # This id begins like that of the game which takes its place when the app refuses it.
    server.arrives.clear()
    page.context.route("**/*.wasm", lambda route: route.continue_())  # No HTTP cache.
    early(player, "?board=30x16x99-damaged").click(3, 3)
    expect(page.locator("[data-pending]")).to_have_count(1)
    server.arrives.set()
    player.ready()
    expect(page.locator("#problem")).to_contain_text("30x16x99-damaged")
    expect(page.locator("[data-pending]")).to_have_count(0)
    player.status_is("ready")

    # The next visit draws the unfinished game at once, in the player's own language and look.
    page.locator("#dismiss").click()
    page.locator("#open-settings").click()
    page.locator("#look").select_option("dark")
    page.locator("#language").select_option("zh")
    expect(page.locator("html")).to_have_attribute("lang", "zh")
    with python_held_back(page):
        early(player, "").sees(flagged)
        expect(page.locator("html")).to_have_attribute("data-look", "dark")
        expect(page.locator("#loading-stage")).to_have_text(said("fetching", "zh"))


def test_a_screen_s_address_opens_and_reloads_on_a_plain_file_server(site_folder, new_visitor):
    assert all((site_folder / screen.path / "index.html").is_file() for screen in SITE_SCREENS)
    player = new_visitor(service_workers="block", locale="zh")
    page, address = player.page, f"{player.url}/puzzles?id=a%20b#place"
    with python_held_back(page):
        page.goto(address)
        expect(page).to_have_title(messages.text("web.puzzles.page-title", "zh"))
        entry = page.evaluate("history.state")
        page.reload()
        expect(page.locator("#loading-stage")).to_have_text(said("fetching", "zh"))
        expect(page.locator("#navigation [aria-current]")).to_be_visible()
        assert (page.url, page.evaluate("history.state")) == (address, entry)
        expect(page.get_by_role("main")).to_be_visible()
        assert faults_in_each_look(player) == []
        page.locator('#navigation [data-section="play"]').click()
        expect(page.locator(".cell:visible")).to_have_count(81)
        expect(page.locator("main > #loading")).to_be_visible()
        page.go_back()
        expect(page.locator("body > #loading")).to_be_visible()


def test_a_broken_file_or_an_old_browser_gets_a_plain_message(browser, site_url):
    page = browser.new_page(service_workers="block", locale="es")  # Here a script is meant to fail.
    player = Player(page, site_url)
    with python_held_back(page):
        cut_short = {"body": "export function byId(", "content_type": "text/javascript"}
        for path, answer in [("js/dom.js", cut_short), ("js/game/bar.js", {"status": 404})]:
            page.route(f"**/{path}", lambda route, _, answer=answer: route.fulfill(**answer))
            page.goto(f"{player.url}/")
            expect(page.locator("#loading-stage")).to_have_text(said("download-failed", "es"))
            expect(page.locator("#problem")).to_be_hidden()
            page.unroute_all()
            player.button(said("retry", "es")).click()
            page.wait_for_selector("body[data-early]")
    page.add_init_script("delete window.WebAssembly")
    page.goto(f"{player.url}/learn?lang=zh")
    expect(page.locator("#loading-stage")).to_have_text(said("unsupported", "zh"))
    assert page.workers == []
    page.close()


class NoPython(Files):
    def translate_path(self, path):
        return super().translate_path(path.replace("static/worker.js", "missing"))


def test_firefox_draws_the_board_on_a_first_visit_and_on_a_return(site_folder, firefox):
    def wait_for(selector):
        WebDriverWait(firefox, 60).until(lambda _: firefox.find_elements("css selector", selector))

    with serving_folder(site_folder, NoPython) as server:
        firefox.get(f"{server.url}/")
        wait_for("body[data-early] .cell")
        firefox.find_element("css selector", "[data-level=expert]").click()
        firefox.get(f"{server.url}/learn")
        wait_for("body[data-started]")
        firefox.find_element("css selector", "a[data-section=play]").click()
        wait_for("body[data-early] [data-row='15'][data-column='29']")


def test_the_site_rewords_only_messages_that_exist():
    reworded = [key for key in messages.catalogue("site", "en") if ".instead." in key]
    assert reworded
    assert [key for key in reworded if not messages.exists(f"web.{key.split('.', 2)[2]}")] == []

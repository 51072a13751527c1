"""The worker in a real browser. Each start costs seconds, so the tests are few and long."""

import base64
import time

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.screenshots.pictures import BEGINNER, plain_picture, plain_screenshot, saved
from tests.screenshots.test_files import claiming, on_its_side, with_clear_cells
from tests.support.boards import layout_of
from tests.support.chromium import PATIENCE_MS, tabs
from tests.support.site import serving_folder

# The app's own `call`, which here returns a refusal's code.
CALL = """async ([route, input]) => {
    const { scripts } = document.querySelector("[data-scripts]").dataset;
    const { call } = await import(new URL(`${scripts}api.js`, location));
    if (typeof input.body === "string") {
        input.body = new Blob([Uint8Array.from(atob(input.body), (one) => one.charCodeAt(0))]);
    }
    const answer = await call(route, input, { outlivesScreen: true }).catch((error) => error.code);
    return answer instanceof File ? answer.name : answer;
}"""
IN_WORKER = "async (code) => (await (await import(location.href)).started).python.runPython(code)"
# Asks in one worker for a board that cannot be found, and plays another game meanwhile.
SEARCH = """async (board) => {
    const call = (...values) => (CALL)(values);
    const body = { action: "open", row: 0, column: 1 };
    const { id } = await call("POST /games", { body: { size: "expert", bbbv_range: "300+" } });
    const searching = call("POST /games/{id}/moves", { id, body });
    while (!(await call("GET /games/{id}/search", { id })).spent);
    const other = await call("POST /games", { body: { board } });
    const { status } = await call("POST /games/{id}/moves", { id: other.id, body });
    await call("DELETE /games/{id}/search", { id });
    return [status, await searching];
}""".replace("CALL", CALL)
# Saves a tiny snapshot, spoils it in each way, and returns whether it still opens.
SPOIL_SNAPSHOTS = """async () => {
    const load = (name) => import(new URL(name, location.href));
    const { openSnapshot, saveSnapshot } = await load("snapshots.js");
    const folder = await (await load("js/database-lock.js")).openFolder();
    const bytes = Uint8Array.of(1, 2, 3);
    async function heapAfter(spoil, version = "1") {
        await saveSnapshot("1", { state: bytes, files: [["a", bytes]], heap: bytes });
        const file = await (await folder.getFileHandle("snapshot")).createSyncAccessHandle();
        spoil(file);
        file.close();
        const [snapshot, heap] = [await openSnapshot(version), new Uint8Array(4)];
        snapshot?.readHeap(heap);
        return snapshot && [...heap];
    }
    return {
        whole: await heapAfter(() => {}),
        outdated: await heapAfter(() => {}, "2"),
        unfinished: await heapAfter((file) => file.write(new Uint8Array(4), { at: 0 })),
        cut: await heapAfter((file) => file.truncate(file.getSize() - 1)),
    };
}"""
ONE_CLICK = layout_of("*.").id


def call(player, route, **given):
    if isinstance(given.get("body"), bytes):
        given["body"] = base64.b64encode(given["body"]).decode()
    return player.page.evaluate(CALL, [route, given])


def python(player, code):
    return player.page.workers[-1].evaluate(IN_WORKER, code)


@pytest.fixture(scope="module")
def player(browser, site_folder):
    with serving_folder(site_folder) as server, tabs(browser) as open_tab:
        player = open_tab(server.url, timezone_id="Asia/Tokyo", service_workers="block")
        player.page.set_default_timeout(3 * PATIENCE_MS)
        yield player.visit()


def test_pictures_are_read_once_the_reader_can_be_fetched(player):
    picture, image = plain_screenshot(BEGINNER), plain_picture(BEGINNER)
    player.page.context.route("**/*.tgz", lambda route: route.abort())
    assert call(player, "POST /screenshots", body=picture) == "not-fetched"
    assert call(player, "GET /workbook.{kind}", kind="xlsx") == "not-fetched"
    player.page.context.unroute("**/*.tgz")

    for data in (on_its_side(image), with_clear_cells(image)):
        assert tuple(call(player, "POST /screenshots", body=data)["rows"]) == BEGINNER
    refused = [
        (b"", "not-a-picture"),
        (saved(image, "GIF"), "not-a-picture"),
        (picture[:20], "damaged-picture"),
        (picture[: len(picture) // 2], "damaged-picture"),
        (claiming(10_000, 10_000), "picture-too-many-pixels"),
        (claiming(60_000, 60_000), "picture-too-many-pixels"),
    ]
    codes = [call(player, "POST /screenshots", body=data) for data, _ in refused]
    assert codes == [code for _, code in refused]


def test_a_return_visit_starts_from_a_snapshot_and_survives_a_crash(player):
    first_game = call(player, "POST /games")["id"]
    facts = "import random, sys, time; f'{id(sys.modules)} {hash(\"a\")}/{random.random()}'"
    first_process, first_draw = python(player, facts).split("/")
    assert python(player, "time.localtime().tm_gmtoff") == 9 * 3600

    player.visit()
    assert call(player, "GET /games/{id}", id=first_game)["status"] == "ready"
    # Each Python hashes texts in its own way, so this is the same one, with fresh randomness.
    process, draw = python(player, facts).split("/")
    assert (process, draw != first_draw) == (first_process, True)
    assert abs(python(player, "time.time()") - time.time()) < 60
    assert player.page.evaluate(SEARCH, ONE_CLICK) == ["won", "search-cancelled"]

    python(player, "import os, minewise.app.daily as daily; daily.Dailies = lambda _: os._exit(1)")
    with player.page.expect_worker():
        assert len(call(player, "GET /daily")["tries"]) == 3
    assert python(player, facts).split("/")[0] != first_process
    assert call(player, "GET /games/{id}", id=first_game)["status"] == "ready"


def test_only_a_whole_snapshot_of_this_version_is_loaded(player):
    heaps = player.page.workers[-1].evaluate(SPOIL_SNAPSHOTS)
    player.visit()  # Other tests share this tab, and expect the snapshot of its own Python.
    assert heaps == {"whole": [1, 2, 3, 0], "outdated": None, "unfinished": None, "cut": None}


def test_in_firefox_a_game_is_played_during_a_search(firefox, site_url):
    firefox.set_script_timeout(120)
    firefox.get(f"{site_url}/")
    WebDriverWait(firefox, 180).until(
        lambda _: firefox.find_elements(By.CSS_SELECTOR, "[data-ready]")
    )
    outcome = firefox.execute_script(f"return ({SEARCH})(arguments[0])", ONE_CLICK)
    assert outcome == ["won", "search-cancelled"]

"""The site's database loses nothing. Each start of Python costs seconds, so each test is long."""

import base64
import gzip
import json
import os
import random
import signal
import sqlite3
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from minewise import messages
from tests.compatibility import reading
from tests.compatibility.record import RELEASES
from tests.site.inside import SiteCaller, in_page, in_python, run_sql, write_database
from tests.support.boards import layout_of
from tests.support.chromium import PATIENCE_MS, Player, executable
from tests.support.played import WALL
from tests.support.site import PREFIX, Files, serving_folder

BOARD = f"?board={layout_of(WALL).id}"
OLDEST_RELEASE = min(RELEASES.iterdir())
REMEDY = "#problem [data-code]:visible"


@pytest.fixture
def launch(browser, tmp_path):
    """Starts a Chromium that keeps its profile on disk. In it, classroom.test is this machine."""

    @contextmanager
    def launched():
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=executable(),
            args=["--host-resolver-rules=MAP classroom.test 127.0.0.1", "--no-proxy-server"],
            locale="en-US",
            service_workers="block",
        )
        context.set_default_timeout(PATIENCE_MS)
        faults = []
        context.on("weberror", lambda fault: faults.append(fault.error))
        try:
            yield context
        finally:
            context.close()
        assert not faults

    return launched


def kill(context):
    devtools = context.browser.new_browser_cdp_session()
    processes = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
    with context.expect_event("close"):
        for process in sorted(processes, key=lambda one: one["type"] == "browser"):
            with suppress(ProcessLookupError):
                os.kill(process["id"], signal.SIGKILL)


def says(player, key, lang="en"):
    expect(player.page.locator("#problem")).to_be_visible()
    expect(player.page.locator("#problem-text")).to_have_text(messages.text(key, lang))


def download(player, button):
    with player.page.expect_download() as started:
        player.page.locator(button).click()
    return Path(started.value.path())


def games_in(archive):
    lines = map(json.loads, gzip.decompress(archive.read_bytes()).splitlines())
    return {line["game"]["id"]: line["game"] for line in lines if "game" in line}


def go_to(player, section):
    player.page.locator(f"#navigation [data-section={section}]").click()
    return player


def end_turn(page):
    """Has the worker close the files, as for another tab. Its next call reads them afresh."""
    in_page(page, "database-lock.js", "async ({takeLock}) => (await takeLock())()")


# Notes each change since the database was empty: a write is [file, position, bytes], a truncation
# has no bytes, and a flush has no position.
WATCH_FILES = """() => {
    const {prototype} = FileSystemSyncAccessHandle, {write, truncate, flush} = prototype;
    const {createSyncAccessHandle: open} = FileSystemFileHandle.prototype;
    FileSystemFileHandle.prototype.createSyncAccessHandle = async function () {
        const handle = Object.assign(await open.call(this), {name: this.name});
        if (this.name === "minewise.db" && !handle.getSize()) changes.length = 0;
        return handle;
    };
    self.changes = [];
    prototype.write = function (data, {at}) {
        changes.push([this.name, at, btoa(String.fromCharCode(...data))]);
        return write.call(this, data, {at});
    };
    prototype.truncate = function (size) {
        changes.push([this.name, size, null]);
        truncate.call(this, size);
    };
    prototype.flush = function () {
        changes.push([this.name, null, null]);
        flush.call(this);
    };
}"""
FLUSHED = """async () => {
    while (changes.at(-1)[1] !== null) await new Promise(resolve => setTimeout(resolve, 20));
    return changes;
}"""


def after_power_cut(changes, chance, folder):
    """The events that SQLite finds, if each change that was not yet flushed may be lost."""
    files, flushed_at = {}, {name: at for at, (name, to, _) in enumerate(changes) if to is None}
    for at, (name, position, encoded) in enumerate(changes):
        file = files.setdefault(name, bytearray())
        if position is not None and (at < flushed_at.get(name, 0) or chance.random() < 0.6):
            data = base64.b64decode(encoded or "")
            file.extend(bytes(max(0, position - len(file))))
            file[position : position + len(data) if encoded else None] = data
    for old in folder.glob("minewise.db*"):
        old.unlink()
    for name, file in files.items():
        (folder / name).write_bytes(file)
    with closing(sqlite3.connect(folder / "minewise.db")) as found:
        assert found.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        if not found.execute("SELECT 1 FROM sqlite_master").fetchone():
            return 0
        (events,) = found.execute("SELECT count(*) FROM events").fetchone()
        assert found.execute("SELECT total(event_count) FROM games").fetchone() == (events,)
        return events


def check_power_cuts(player, folder):
    caller, worker = SiteCaller(player.page), player.page.workers[-1]
    worker.evaluate(WATCH_FILES)
    write_database(player.page, b"")
    game = caller.ok("POST", "/games", size="expert")
    run_sql(player.page, "PRAGMA wal_autocheckpoint = 9")
    for column in range(20):
        caller.move(game, (0, column), "flag")
    changes, chance, saved = worker.evaluate(FLUSHED), random.Random(0), 0
    for at in [at for at, (_, position, _) in enumerate(changes) if position is None]:
        for _ in range(3):
            assert after_power_cut(changes[:at], chance, folder) >= saved
        saved = after_power_cut(changes[: at + 1], chance, folder)
    assert saved == 20


def check_release_reads_the_same(player):
    """Returns the archive that the site gives."""
    answers = json.loads(gzip.decompress((OLDEST_RELEASE / "answers.json.gz").read_bytes()))
    released = answers["local"]
    archive = download(player, "#archive")
    found = reading.read_player(SiteCaller(player.page), gzip.decompress(archive.read_bytes()))
    # The page's archive leaves out the games in play, which the command's has.
    archived = [key for key in released if key.startswith("archived") and "id" in released[key]]
    in_play = [key for key in archived if released[key]["ended_at"] is None]
    for key in ["history --json", "stats --json", *in_play]:
        del released[key]
    del released["archived settings"]["game"]
    assert list(reading.differences(released, found)) == []
    return archive


def check_full_storage(player):
    """The released settings choose Spanish."""
    caller, board = SiteCaller(player.page), player.board.bounding_box()
    devtools = player.page.context.new_cdp_session(player.page)
    origin = {"origin": player.url.removesuffix(PREFIX)}
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    # The browser has already promised each file some room.
    run_sql(player.page, "CREATE TABLE ballast AS SELECT zeroblob(20000000)")
    says(player, "site.storage.full", "es")
    assert player.board.bounding_box() == board
    player.click(3, 0)
    player.click(3, 2)
    player.status_is("won")
    says(player, "site.storage.full", "es")
    assert player.game_id in games_in(download(player, REMEDY))

    devtools.send("Storage.overrideQuotaForOrigin", origin)
    says(player, "site.storage.saved-again", "es")
    end_turn(player.page)
    assert caller.ok("GET", f"/games/{player.game_id}")["status"] == "won"
    assert run_sql(player.page, "PRAGMA integrity_check") == [["ok"]]


def test_a_released_database_is_migrated_and_outlives_a_kill_a_full_disk_and_power_cuts(
    launch, site_url, tmp_path
):
    with launch() as context:
        player = Player(context.new_page(), site_url).visit("history")
        says_how_kept = messages.text("site.storage.may-be-cleared")
        expect(player.page.locator("#storage-note")).to_have_text(says_how_kept)
        write_database(player.page, (OLDEST_RELEASE / "local.db").read_bytes())
        archive = check_release_reads_the_same(player)
        reading.command("import", archive)
        reading.command("export", "all", tmp_path / "installed.jsonl.gz")
        assert games_in(tmp_path / "installed.jsonl.gz") == games_in(archive) != {}

        go_to(player, "play").ready().sees("000 121 F.. ...")
        player.click(2, 1)
        player.sees("000 121 F3. ...")
        # The kill comes in the middle of a transaction, part of which is already on the disk.
        junk = "CREATE TABLE junk AS SELECT zeroblob(6000000)"
        run_sql(player.page, "BEGIN", "DELETE FROM events", junk, keep_open=True)
        log_size = "import os; os.path.getsize('/data/minewise.db-wal')"
        assert in_python(player.page, log_size) > 3_000_000
        kill(context)

    with launch() as context:
        player = Player(context.new_page(), site_url).visit()
        player.sees("000 121 F3. ...")
        assert run_sql(player.page, "SELECT * FROM sqlite_master WHERE name = 'junk'") == []
        check_full_storage(player)
        check_power_cuts(player, tmp_path)


FLAG_A_ROW = """({send}, id, row) => void (window.flagging = (async () => {
    for (let column = 0; column < 15; column++) {
        const body = {action: "flag", row, column};
        await send({method: "POST", path: `/games/${id}/moves`, lang: "en", body});
    }
})())"""
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
UNLOCKED = """async () => {
    while ((await navigator.locks.query()).held.some(({name}) => name.startsWith("minewise-")))
        await new Promise(resolve => setTimeout(resolve, 20));
}"""
HOLD_LOCK = "async ({takeLock}) => void (await takeLock())"
LIST_FOLDER = """async ({openFolder}) =>
    (await Array.fromAsync((await openFolder()).keys())).map(name => name.replace(/\\d+/, ""))"""


class TwoSites(Files):
    """The same site again, at /school/mines/other."""

    def translate_path(self, path):
        return super().translate_path(path.replace("/other/", "/"))


def check_tabs_take_turns(first, second):
    """This closes the first."""
    caller = SiteCaller(second.page)
    game = caller.ok("POST", "/games", size="expert")
    for row, player in enumerate([first, second]):
        in_page(player.page, "tabs.js", FLAG_A_ROW, game["id"], row)
    for player in (first, second):
        player.page.evaluate("flagging")

    # A hidden tab lets go unasked, as it could not answer once it is frozen.
    assert SiteCaller(first.page).move(game, (2, 0), "flag")["counter"] == 99 - 31
    first.page.evaluate(SET_HIDDEN, True)
    first.page.evaluate(UNLOCKED)

    in_page(first.page, "database-lock.js", HOLD_LOCK)
    says(go_to(second, "play"), "site.storage.waiting")
    first.page.close()
    expect(second.ready().page.locator("#problem")).to_be_hidden()
    assert caller.ok("GET", f"/games/{game['id']}")["counter"] == 99 - 31


def check_archive_imports(player):
    with player.page.expect_file_chooser() as chooser:
        player.button("Import…").click()
    chooser.value.set_files(OLDEST_RELEASE / "archive.jsonl.gz")
    says(player, "site.storage.may-be-cleared")
    player.page.keyboard.press("Escape")
    kept, brought = map(games_in, [download(player, REMEDY), OLDEST_RELEASE / "archive.jsonl.gz"])
    assert len(kept) > 10
    assert list(reading.differences({game: brought[game] for game in kept}, kept)) == []


def test_tabs_take_turns_and_leave_alone_a_database_that_is_not_theirs(launch, site_folder):
    with serving_folder(site_folder, TwoSites) as files, launch() as context:
        first = Player(context.new_page(), files.url).visit("analysis")
        player = Player(context.new_page(), files.url).visit("analysis")
        check_tabs_take_turns(first, player)
        in_page(player.page, "router.js", "({navigate}) => void navigate('history')")
        check_archive_imports(player.ready())

        (version,) = site_folder.glob("app-*")
        elsewhere = f"{PREFIX}/other/{version.name}/static/js/database-lock.js"
        assert in_page(player.page, elsewhere, LIST_FOLDER) == []

        # As a tab of a later version would, between two turns of this one.
        run_sql(player.page, "UPDATE alembic_version SET version_num = '9999'")
        end_turn(player.page)
        # A call of the present screen may meet it first, and then the message covers the link.
        player.page.locator("#navigation [data-section=analyse]").dispatch_event("click")
        says(player, "errors.store-newer-in-browser")

        garbage = random.Random(0).randbytes(8192)
        write_database(player.page, garbage)
        player.button("Reload").click()
        says(player, "errors.store-damaged-in-browser")
        assert download(player, REMEDY).read_bytes() == garbage
        player.ready().click(0, 0)
        expect(player.cell(0, 0)).to_have_attribute("data-state", "open")
        assert "damaged--minewise.db" in in_page(player.page, "database-lock.js", LIST_FOLDER)


def test_a_plain_http_address_plays_and_says_that_it_cannot_save(launch, site_url):
    with launch() as context:
        player = Player(context.new_page(), site_url.replace("127.0.0.1", "classroom.test"))
        player.page.set_viewport_size({"width": 360, "height": 640})
        player.visit(f"{BOARD}&lang=es")
        says(player, "site.storage.refused", "es")
        board, notice = player.board.bounding_box(), player.page.locator("#problem").bounding_box()
        assert notice["y"] >= board["y"] + board["height"]
        for cell in [(0, 0), (2, 1), (3, 0), (3, 2)]:
            player.click(*cell)
        player.status_is("won")
        with player.page.expect_event("dialog") as asked:
            player.page.close(run_before_unload=True)
        asked.value.dismiss()
        backup = download(player, REMEDY)
        assert list(games_in(backup)) == [player.game_id]

"""Starting Chromium, and playing the page with real input events."""

import os
import re
import shutil
import time
from contextlib import contextmanager
from functools import cached_property
from itertools import zip_longest
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from tests.support.tab_pool import TabPool

PATIENCE_MS = 60_000  # Only a failing test waits this long, however busy the machine is.
expect.set_options(timeout=PATIENCE_MS)

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}

_SIGNS = {
    "hidden": ".",
    "flag": "F",
    "mine": "*",
    "exploded": "X",
    "wrong-flag": "W",
    "claimed": "C",
    "wrong-claim": "B",
}
_PICTURE = """signs => [...document.querySelectorAll("[role=row]")]
    .map(row => [...row.children].map(cell => signs[cell.dataset.state] ?? cell.dataset.number))
    .map(row => row.join("")).join(" ")"""
# Lists the unanswered calls, and delays each both ways, except the last ones of a closing tab. A
# call is listed for a moment longer, so that the page can act on its answer or send the next one.
_WATCH_CALLS = """{
    const [send, later, latencyMs] = [fetch, setTimeout, %d];
    const sleep = ms => new Promise(done => later(done, ms));
    window.unanswered = [];
    window.fetch = async (address, options) => {
        let response;
        unanswered.push(`${address}`);
        const isDelayed = latencyMs && !options?.keepalive;
        try {
            if (isDelayed) await sleep(latencyMs * Math.random());
            response = await send(address, options);
            if (isDelayed) await sleep(latencyMs * Math.random());
            return response;
        } finally {
            Promise.allSettled([response?.clone().arrayBuffer()]).then(() => sleep(0))
                .then(() => unanswered.splice(unanswered.indexOf(`${address}`), 1));
        }
    };
}"""
_FOLLOW_LINK = """href => {
    const link = document.body.appendChild(Object.assign(document.createElement("a"), {href}));
    link.click();
    link.remove();
}"""


def executable():
    """The one that MINEWISE_CHROMIUM names, else the system's, else None for Playwright's own."""
    installed = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return os.environ.get("MINEWISE_CHROMIUM") or installed


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable())
        yield browser
        browser.close()


@contextmanager
def tabs(browser, pool=None, latency_ms=0):
    """Opens tabs, or borrows them. A script error, a broken policy or a call elsewhere fails.

    To hear of each request adds a sixth to the cost of a page. So a test may leave that to the
    page's security policy, which refuses other origins. It allows other paths, and binds no worker.
    """
    pool, opened = pool or TabPool(browser, max_idle=0), []

    def open_tab(at, watch_requests=True, scripts=(), **options):
        scripts = _WATCH_CALLS % latency_ms, *scripts
        tab = pool.borrow(at, scripts, **{"locale": "en-US", **options})
        for owner in (tab.page, tab.page.context):
            owner.set_default_timeout(PATIENCE_MS)
        if watch_requests:
            tab.page.on("request", tab.note_stray)
        opened.append(tab)
        return Player(tab.page, at)

    yield open_tab
    faults = [fault for tab in opened for fault in tab.faults]
    for tab in opened:
        pool.give_back(tab)
    assert not faults, faults


class Player:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.root = urlsplit(url).path
        """What a link's `href` begins with."""
        self.board = page.locator("[role=grid]")

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def visit(self, query=""):
        self.page.goto(f"{self.url}/{query}")
        return self.ready()

    def go_to(self, query):
        """Like `visit`, but as a link would, and so with no new document."""
        self.page.evaluate(_FOLLOW_LINK, f"{self.url}/{query}")
        return self.ready()

    def reload(self):
        """Reloads the page once all that it was saving has been saved."""
        self.idle().page.reload()
        return self.ready()

    def ready(self):
        self.page.locator("body[data-ready]").wait_for()
        return self

    def idle(self, ending=""):
        """Waits for the answer to each `fetch`, or to each one whose address ends like this."""
        is_waiting = "ending => unanswered.some(address => address.endsWith(ending))"
        return self.until(lambda: not self.page.evaluate(is_waiting, ending))

    def until(self, condition):
        """Waits for something that `expect` cannot see, such as what the server has stored."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not condition():
            assert time.monotonic() < deadline, "It never happened."
            self.page.wait_for_timeout(20)
        return self

    @property
    def game_id(self):
        return self.page.evaluate("new URLSearchParams(location.search).get('game')")

    def cell(self, row, column):
        return self.page.locator(f'[data-row="{row}"][data-column="{column}"]')

    def centre(self, row, column):
        box = self.cell(row, column).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    @contextmanager
    def holding(self, pattern):
        """Holds back the calls that match until the block ends, by when there must be one."""
        held, is_holding = [], True
        self.page.route(pattern, lambda call: held.append(call) if is_holding else call.fallback())
        with self.page.expect_request(pattern):
            yield
        is_holding = False
        for call in held:
            call.continue_()

    def stop_time(self):
        """Stops the page's timers, a minute on, until `page.clock.run_for` runs them.

        A timer that the page has already set can no longer be cleared, and so outlives its screen.
        So a test that will leave the screen calls `page.clock.install()` before its visit.
        """
        self.page.clock.pause_at(time.time() + 60)

    def choose(self, *, size=None, rules=None, boards=None):
        """Starts a game from More. `size` is a level's name, "WxH" or "WxH/MINES"."""
        before = self.page.url
        self.fill_in_more(size=size, rules=rules, boards=boards)
        self.page.locator("#more-foot button").click()
        expect(self.page).not_to_have_url(before)
        expect(self.page.locator("#more-dialog")).to_be_hidden()
        return self

    def fill_in_more(self, *, size=None, rules=None, boards=None):
        self.page.locator("#more").click()
        for name, value in [("rules", rules), ("boards", boards)]:
            if value:
                self.page.locator(f'[name="{name}"][value="{value}"]').check()
        if size and size[0].isalpha():
            self.page.locator(f'#sizes [value="{size}"]').click()
        elif size:
            numbers = zip_longest(
                ["width", "height", "mines"], re.split("[x/]", size), fillvalue=""
            )
            for name, number in numbers:
                self.page.locator(f"#custom-{name}").fill(number)

    # Hands

    def point(self, row, column):
        self.page.mouse.move(*self.centre(row, column))

    def click(self, row, column, button="left"):
        self.page.mouse.click(*self.centre(row, column), button=button)

    def touch(self, phase, *points, at=None):
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        event = {"type": f"touch{phase}", "touchPoints": fingers}
        self._devtools.send("Input.dispatchTouchEvent", event | ({"timestamp": at} if at else {}))

    def tap(self, row, column):
        self.page.touchscreen.tap(*self.centre(row, column))

    def hold(self, row, column):
        before = self.cell(row, column).get_attribute("data-state")
        self.touch("Start", self.centre(row, column))
        expect(self.cell(row, column)).not_to_have_attribute("data-state", before)
        self.touch("End")

    def key_at(self, row, column, key):
        for step in ["ArrowUp", "PageUp", "Home", *["ArrowDown"] * row, *["ArrowRight"] * column]:
            self.page.keyboard.press(step)
        self.page.keyboard.press(key)

    # Eyes

    def picture(self):
        """The board, a sign for each cell and a space after each row."""
        return self.page.evaluate(_PICTURE, _SIGNS)

    def sees(self, picture):
        for _ in range(PATIENCE_MS // 20):
            if self.picture() == picture:
                break
            self.page.wait_for_timeout(20)
        assert self.picture() == picture

    def status_is(self, status):
        expect(self.board).to_have_attribute("data-status", status)

    def pressed(self):
        cells = self.page.locator("[data-pressed]").evaluate_all(
            "cells => cells.map(cell => [+cell.dataset.row, +cell.dataset.column])"
        )
        return {tuple(cell) for cell in cells}

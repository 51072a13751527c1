"""One document with screens: links, the browser's history, and what a screen leaves behind."""

import re

import pytest
from playwright.sync_api import expect

from minewise import messages
from minewise.app.backfill import catch_up
from minewise.web.pages import SCREENS
from tests.history.games import WON, keep
from tests.support.played import WALL, saved

BOARD = "*.*.*."
TOUR = ["Play", "Learn", "Puzzles", "See the game", "Progress", "Analyse"]


def follow(player, name):
    player.page.get_by_role("link", name=name, exact=True).first.click()
    return player.ready()


def back_to(player, selector):
    player.page.go_back()
    expect(player.page.locator(f"body[data-ready] {selector}")).to_be_visible()


def requests_of(page):
    made = []
    page.on("request", lambda request: made.append(request))
    return made


def global_listeners(player):
    def types_on(name):
        target = player._devtools.send("Runtime.evaluate", {"expression": name})["result"]
        found = player._devtools.send("DOMDebugger.getEventListeners", target)["listeners"]
        return sorted(listener["type"] for listener in found)

    return types_on("window"), types_on("document")


@pytest.fixture
def playing(on_board):
    player = on_board(BOARD)
    player.click(0, 1)
    player.sees(".2....")
    return player


@pytest.fixture
def long_history(store):
    for number in range(60):
        keep(store, WON, id=f"game{number}")
    catch_up(store)  # Or a slow machine would redraw the screen as the figures came.


def test_a_tour_of_the_screens_loads_no_document_and_leaves_nothing_behind(new_player, store):
    saved(store, WALL, "o00 o31")
    player = new_player().visit("analysis")
    ids = "[...document.querySelectorAll('[id], link[rel=stylesheet]')].map(e => e.id || e.href)"
    follow(follow(player, "Play"), "Analyse")  # Playwright adds listeners of its own at first.
    before = global_listeners(player), player.page.evaluate(ids)
    made = requests_of(player.page)
    for name in TOUR:
        follow(player, name)
    assert (global_listeners(player), player.page.evaluate(ids)) == before
    assert [request.url for request in made if request.is_navigation_request()] == []


# These two are built on the replay's code, and lead to the replay if there is no game.
@pytest.mark.parametrize(
    "screen",
    [screen for screen in SCREENS if screen.name not in ("route", "compare")],
    ids=lambda screen: screen.path or screen.name,
)
@pytest.mark.http_only("It needs a hosted server.")
def test_an_address_opens_its_screen_and_loads_no_other_screens_code(club, new_player, screen):
    player = new_player(club.serve())
    made = requests_of(player.page)
    player.visit(f"{screen.path}?lang=es")
    expect(player.page).to_have_title(messages.text(screen.title, "es"))
    folders = {name for request in made for name in re.findall(r"/js/(\w+)/", request.url)}
    # A race is played as a game is, and Club has a card for the player's class.
    borrowed = {"room": ["game"], "club": ["class"]}.get(screen.name, [])
    assert folders - {"shared"} == {screen.name, *borrowed}


def test_back_and_forward_change_the_screen_the_title_and_the_focus(playing):
    page, game_id = playing.page, playing.game_id
    follow(playing, "Analyse")
    expect(page).to_have_title("minewise: Analysis")
    expect(page.get_by_role("main", name="minewise: Analysis")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("main :focus")).to_have_count(1)
    back_to(playing, "#face")
    playing.sees(".2....")
    assert (page.title(), playing.game_id) == ("minewise: Minesweeper", game_id)
    page.go_forward()
    expect(page.locator("#text")).to_be_visible()


def test_a_link_opens_in_a_new_tab_and_leaves_this_one_alone(playing):
    with playing.page.context.expect_page() as opened:
        playing.page.get_by_role("link", name="Analyse").click(modifiers=["ControlOrMeta"])
    expect(opened.value).to_have_title("minewise: Analysis")
    playing.sees(".2....")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_back_and_reload_return_to_the_same_page_of_games_and_place_on_it(long_history, new_player):
    player = new_player().visit("history")
    page = player.page
    player.button("Older").click()
    expect(page.locator("#page-number")).to_have_text("Page 2")
    link = page.locator("#games .date a").last
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    link.click()
    assert player.ready().page.evaluate("scrollY") == 0 < place
    back_to(player, "#games")
    assert (page.inner_text("#page-number"), page.evaluate("scrollY")) == ("Page 2", place)
    page.reload()
    assert player.ready().page.evaluate("scrollY") == place


def test_a_link_within_a_screen_only_scrolls(long_history, new_player):
    page = new_player().visit("history").page
    first_shown = page.query_selector("main")
    page.locator("#to-list").click()
    expect(page).to_have_url(re.compile("/history#list$"))
    expect(page.locator("#games-title")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("main h2").first).to_be_in_viewport()
    assert first_shown.evaluate("main => main.isConnected")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_back_from_practising_returns_to_the_same_move_of_the_replay(new_player, store):
    saved(store, WALL, "o00 o31")
    player = follow(new_player().visit("practice"), "See the game")
    player.page.locator("#to-start").click()
    follow(player, "Play from here")
    back_to(player, "#viewer")
    player.sees("... ... ... ...")


def test_leaving_the_game_pauses_it_and_its_keys_and_timers_stop(playing, record_of):
    page, game_id = playing.page, playing.game_id
    follow(playing, "Analyse")
    playing.until(lambda: page.request.get(f"{playing.url}/api/games/{game_id}").json()["paused"])
    made = requests_of(playing.idle().page)
    page.keyboard.press("F2")
    page.wait_for_timeout(1200)  # A heartbeat, and a tick of the clock, were due within a second.
    assert made == []
    follow(playing, "Play").sees(".2....")
    assert [event.kind for event in record_of(playing).events] == ["open", "pause", "resume"]


def test_moves_that_had_no_answer_on_leaving_are_played_on_returning(playing):
    playing.page.route("**/moves", lambda route: route.abort())
    playing.click(0, 3)
    playing.click(0, 0, "right")
    expect(playing.page.locator("#problem")).to_be_visible()
    playing.page.get_by_role("link", name="Progress").press("Enter")  # The message covers it.
    expect(playing.ready().page.locator("#problem")).to_be_hidden()
    playing.page.unroute("**/moves")
    follow(playing, "Play").sees("F2.2..")


def test_a_late_answer_for_one_screen_does_not_reach_the_next(playing):
    with playing.holding("**/hint"):
        playing.button("Hint").click()
        lesson = follow(playing, "Analyse").page.inner_text("#lesson")
    assert playing.idle().page.inner_text("#lesson") == lesson
    expect(playing.page.locator("#problem")).to_be_hidden()


def test_a_screen_that_is_left_before_it_has_opened_stays_away(player):
    page, held = player.page, []
    page.route("**/api/training/next*", lambda route: held.append(route))
    with page.expect_request("**/api/training/next*"):
        page.get_by_role("link", name="Puzzles").click()
    back_to(player, "#face")
    with page.expect_request_finished(lambda request: "/api/training/next" in request.url):
        held[0].continue_()
    player.click(4, 4)
    expect(player.cell(4, 4)).to_have_attribute("data-number", "0")


def test_a_setting_that_is_still_being_saved_holds_on_the_next_screen(player):
    page, held = player.page, []
    page.route("**/api/settings", lambda route: held.append(route), times=1)
    player.button("Settings").click()
    with page.expect_request("**/api/settings"):
        page.get_by_label("Language").select_option("es")
    page.keyboard.press("Escape")
    page.locator("#navigation [data-section=learn]").click()
    held[0].continue_()
    expect(player.ready().page).to_have_title(messages.text("web.learn.page-title", "es"))


def test_a_screen_whose_code_fails_to_load_is_loaded_as_a_new_document(player):
    player.page.route("**/analysis/screen.js", lambda route: route.abort(), times=1)
    with player.page.expect_event("load"):
        player.page.get_by_role("link", name="Analyse").click()
    expect(player.ready().page.locator("#text")).to_be_visible()


@pytest.mark.parametrize(("tag", "lang"), [("ES_mx", "es"), ("zh-Hans-CN", "zh"), ("%21", "en")])
def test_the_address_may_name_a_language_by_any_of_its_tags(new_player, tag, lang):
    expect(new_player().visit(f"?lang={tag}").page.locator("html")).to_have_attribute("lang", lang)

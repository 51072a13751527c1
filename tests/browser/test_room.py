"""The screen of a room: its lobby, a race, what follows one, and a class's views."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from minewise.hosting.rooms import hosts
from minewise.hosting.rooms.seating import seat_player
from minewise.store.rooms import Rooms
from tests.browser.test_accessibility import faults_in_each_look
from tests.browser.test_distance import Network, has_socket
from tests.browser.test_hosted import MARKUP, link
from tests.browser.test_looks import violations
from tests.support.chromium import PHONE
from tests.support.classroom import Classroom
from tests.support.rooms import Race, advance

pytestmark = pytest.mark.http_only("It needs a hosted server.")

OUT_OF_SIGHT = """selector => [...document.querySelectorAll(selector)].filter(part => {
    const box = part.getBoundingClientRect(), room = part.parentElement.getBoundingClientRect();
    const bottom = Math.min(part.matches("li") ? room.bottom + 1 : Infinity, innerHeight);
    return !box.height || box.bottom > bottom || box.left < 0 || box.right > innerWidth;
}).map(part => part.outerHTML)"""


@pytest.fixture
def database(tmp_path):
    return tmp_path / "club.db"


@pytest.fixture(autouse=True)
def known_boards(monkeypatch):
    monkeypatch.setattr(hosts, "secret_seed", itertools.count(1).__next__)


def in_room(race):
    return f"room?code={race.code}"


def has_board(player):
    expect(player.page.locator("#board")).not_to_have_attribute("aria-disabled", "true")
    return player


def says(player, part, words):
    expect(player.page.locator(part)).to_contain_text(words, use_inner_text=True)


def test_a_room_is_made_from_play_and_joined_by_its_code_with_a_name(club, visitor):
    host = visitor(like=club.member("Ada"))
    link(host, "Race").click()
    host.ready().button("Make a room").click()
    expect(host.page.locator("#qr svg")).to_be_visible()
    code = host.page.inner_text("#code")
    expect(host.page.locator("#link")).to_have_value(f"{club.url}/room?code={code}")

    guest = visitor("room?code=WRONG", **PHONE)
    says(guest, "#no-room", "There is no room")
    guest.page.locator("#typed-code").fill(f" {code.lower()}")
    guest.button("Go in").click()
    guest.page.get_by_label("Your name in this room").fill("ada")
    guest.button("Join").click()
    expect(guest.page.locator("#bad-name")).to_be_visible()
    assert violations(guest) == []
    guest.page.get_by_label("Your name in this room").fill(MARKUP)
    guest.button("Join").click()
    expect(host.page.locator("#players bdi")).to_have_text(["Ada", MARKUP])
    says(host, "#speech", f"{MARKUP} has joined.")

    host.page.get_by_label("Level").select_option(label="Expert")
    host.page.get_by_label("A mine").select_option(label="Costs 5 s")
    host.button("Add the bot").click()
    says(guest, "#rules dl", re.compile(r"Expert.*Costs 5 s", re.DOTALL))
    expect(guest.page.locator("#players li:has(.bot) bdi")).to_have_text("Slow")
    expect(guest.page.locator("#lobby :is(select, #start, li button):visible")).to_have_count(0)
    assert violations(host) == []
    host.button("Remove Bot (Slow)").click()
    expect(guest.page.locator("#players li")).to_have_count(2)

    host.button("Leave the room").click()
    expect(host.button("Make a room")).to_be_visible()
    expect(guest.button("Start the race")).to_be_visible()
    says(guest, "#speech", "You are now the host.")


def test_a_race_from_the_countdown_to_the_rematch(club, visitor):
    ada, bob = club.member("Ada"), club.member("Bob")
    race = Race(club, ada, bob)
    player = visitor(in_room(race), like=bob)
    page = player.page
    race.do("start")
    expect(page.locator("#countdown")).to_have_text(re.compile("^[1-5]$"))
    place = player.cell(8, 8).bounding_box()
    club.wait(hosts.COUNTDOWN_MS)
    has_board(player)
    expect(page.locator("#countdown")).to_be_hidden()

    game = race.game_of(bob)
    mine, other_mine, *_ = bob.hidden(game, mines=True)
    player.click(*mine, button="right")
    player.click(*(safe := bob.hidden(game, mines=False)[0]))
    expect(player.cell(*safe)).to_have_attribute("data-state", "open")
    picture = player.picture()
    assert "F" in picture
    page.route_web_socket("**/api/socket", lambda _: None)  # From here on, it has only HTTP.
    has_board(player.visit(f"?game={game['id']}")).sees(picture)
    expect(page).to_have_url(f"{club.url}/{in_room(race)}")

    ada.win(race.game_of(ada), after_ms=7000)
    says(player, "#racers li:first-child", re.compile(r"Ada.*7\.000 s", re.DOTALL))
    says(player, "#speech", "Ada has cleared the board in 7.000 s.")
    says(player, "#own-place", "2/2")
    assert violations(player) == []
    club.wait(1000)
    player.click(*other_mine)
    says(player, "#race-heading", re.compile(r"Ada won.*Place 2 of 2", re.DOTALL))
    expect(page.locator("#racers .score")).to_have_text(["2 pts", "0 pts"])
    expect(page.locator("[data-state=mine]").first).to_be_visible()
    assert player.cell(8, 8).bounding_box() == place
    assert faults_in_each_look(player) == []

    link(player, "Compare").click()
    expect(page.locator(".panel h2")).to_have_text(["You", "Ada"])
    player.ready().page.locator("#scrub").fill("7500")
    expect(page.locator("#played-end, #other-end")).to_have_text(["", "Cleared"])
    page.keyboard.press("End")
    expect(page.locator("#played-board [data-state=exploded]")).to_have_count(1)
    assert violations(player) == []

    link(player, "Review").click()
    expect(page.locator("#viewer #to-room")).to_be_visible()
    race.do("start")
    says(player, "#race-title", "Round 2")
    link(player, "Play").click()
    expect(player.ready().page.locator("#game-title")).to_be_visible()
    assert player.game_id != game["id"]


def test_a_mine_that_costs_time_and_a_round_that_the_host_ends(club, visitor):
    ada, late = club.member("Ada"), club.member("Cy")
    race = Race(club, ada, penalty_seconds=10)
    race.do("bots", pace=0.25)
    (game,) = race.start(ada)
    player = has_board(visitor(in_room(race), like=ada, **PHONE))
    player.tap(*ada.hidden(game, mines=True)[0])
    says(player, "#race-line", "1 mine hit: +10 s")
    says(player, "#speech", "You hit a mine. Play on.")
    player.page.locator("#flag-mode").tap()
    player.tap(*(mine := ada.hidden(game, mines=True)[1]))
    expect(player.cell(*mine)).to_have_attribute("data-state", "flag")

    watcher = visitor(in_room(race), like=late)
    expect(watcher.page.locator("#own-name")).to_have_value("Cy")
    watcher.button("Join").click()
    says(watcher, "#lobby-line", "You will race in the next round.")
    club.wait(4000)
    says(watcher, "#players li:has(.bot) .result", re.compile("^[1-9]"))

    says(player.go_to("history"), "#games", "secret until the race ends")
    player.page.locator("#games tbody a").click()
    has_board(player).button("End round").click()
    player.page.locator("#flag-mode").tap()
    player.button("End round").click()
    assert race.seen_by(ada)["status"] == "racing"
    player.button("End it for all?").click()
    expect(player.page.locator("#board")).to_have_attribute("aria-disabled", "true")
    expect(watcher.page.locator("#players a:visible")).to_have_count(2)
    player.button("Rematch").click()
    expect(watcher.page.locator("#countdown")).to_be_visible()

    # A race that was stopped is neither won nor lost, and still has its review.
    expect(player.go_to(f"?game={game['id']}").page.locator("#viewer")).to_be_visible()


def test_a_click_outlives_a_dropped_connection_and_the_progress_goes_on(club, visitor):
    ada, bob = club.member("Ada"), club.member("Bob")
    race = Race(club, ada, bob)
    theirs, own = race.start(ada, bob)
    player = visitor("room", like=bob)
    network = Network(player)
    has_board(player.visit(in_room(race)))
    player.until(lambda: has_socket(player))
    network.swallows = True
    player.click(*(safe := bob.hidden(own, mines=False)[0]))
    player.until(lambda: network.moves or network.posted)
    network.cut()
    expect(player.cell(*safe)).to_have_attribute("data-state", "open")
    ada.lose(theirs)
    expect(player.page.locator("#racers [data-state=exploded] bdi")).to_have_text("Ada")


def test_forty_racers_fit_beside_the_board_without_scrolling(club, visitor):
    ada, last = club.member("Ada"), club.member("Zoe")
    race = Race(club, ada, size="intermediate")
    with Rooms(club.database).change(race.code) as room:
        for number in range(38):
            seat_player(room, f"player{number}", "", "Somebody with a long name", club.now_ms)
    race.join(last)
    advance(ada, *race.start(ada))
    player = has_board(visitor(in_room(race), like=last, locale="es"))
    page = player.page
    for width, height, rows in [(1366, 650, 40), (390, 844, 16), (360, 640, 4)]:
        page.set_viewport_size({"width": width, "height": height})
        parts = "#frame, #course i, #tools > :not([hidden]), #racers li"
        player.until(lambda parts=parts: not page.evaluate(OUT_OF_SIGHT, parts))
        expect(page.locator(f"#racers li:nth-child({rows})")).to_be_attached()
        expect(page.locator("#course i")).to_have_count(40)
        says(player, "#racers li:first-child", "Ada")
        says(player, "#racers li:last-child", "Zoe")
        assert page.evaluate("document.documentElement.scrollHeight") == height


def test_a_teacher_sees_who_is_stuck_and_the_projector_shows_no_cell(club, visitor):
    classroom = Classroom(club)
    ada, bob = classroom.enrol("Ada"), classroom.enrol("Bob")
    race = Race(club, classroom.teacher, ada, bob, class_id=classroom.id, size="intermediate")
    teacher = visitor(in_room(race), like=classroom.teacher)
    expect(teacher.page.locator("#assignment h3")).to_be_visible()
    expect(teacher.page.locator("#join-form")).to_be_hidden()
    address = teacher.page.get_attribute("#to-projector", "href").removeprefix("/")
    projector, asked = visitor(address, like=classroom.teacher), []
    projector.page.on("request", lambda request: asked.append(request.url))
    says(projector, "#projector-code", race.code)

    game, _ = race.start(ada, bob)
    club.wait(20_000)
    advance(ada, game)
    expect(teacher.page.locator("#boards small")).to_have_text(["Playing", "Stuck for 20 s"])
    expect(teacher.page.locator("#boards canvas:visible")).to_have_count(2)
    says(teacher, "#stuck", "1 player may be stuck")
    assert faults_in_each_look(teacher) == []

    race.do("end")
    expect(projector.page.locator("#projected .rank")).to_have_text(["1", "2"])
    expect(projector.page.locator(".cell, canvas")).to_have_count(0)
    assert [url for url in asked if re.search("/api/games/.|/boards", url)] == []
    assert violations(projector) == []

    teacher.button("Take a seat and race too").click()
    teacher.button("Join").click()
    expect(teacher.page.locator("#players bdi")).to_have_count(3)
    teacher.button("Rematch").click()
    expect(teacher.page.locator("#countdown")).to_be_visible()
    expect(teacher.page.locator("#boards canvas:visible")).to_have_count(0)

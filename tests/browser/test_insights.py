"""The Insights screen."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from minewise.app import insights
from minewise.app.backfill import catch_up
from minewise.session import Sitting
from minewise.store import Dates
from tests.browser.test_accessibility import faults_in_each_look
from tests.history.games import MISTAKEN, UNLUCKY, WON, keep, recording
from tests.support.chromium import PHONE
from tests.support.players import Player

MONDAY = 1_767_614_400_000  # Noon of 2026-01-05 in UTC.
WEEK = 7 * 86_400_000


@pytest.fixture
def weeks_of_games(store):
    """Those of a player who wastes clicks, and fewer each week."""
    for number in range(15):
        week = number // 5
        record = Player("wasted-clicks", "beginner", strength=3 - week).game(number)
        result = Sitting(replace(record, events=list(record.events))).result
        at = MONDAY + week * WEEK + number
        store.add_game(record, result, Dates(at, at))
    catch_up(store)


def numbers(locator):
    return [float(re.search(r"[\d.]+", text)[0]) for text in locator.all_text_contents()]


def test_progress_opens_on_advice_that_leads_to_its_moment_and_drill(weeks_of_games, new_player):
    player = new_player(viewport={"width": 1366, "height": 650}).visit()
    page = player.page
    page.get_by_role("link", name="Progress", exact=True).click()
    first = page.locator("#advice > li").first
    expect(first).to_have_attribute("data-topic", "wasted-clicks")
    expect(first.locator(".button")).to_be_in_viewport(ratio=1)
    total = numbers(page.locator("#time-total"))[0]
    assert sum(numbers(page.locator("#parts dt + dd"))) == pytest.approx(total)
    assert sum(numbers(page.locator("#parts dd + dd"))) == 100
    page.locator("#parts").get_by_role("button", name="Travel").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("Finding the next cell")

    looks = "cells => cells.map(({dataset}) => dataset.number ?? dataset.state)"
    shown = first.locator(".cell").evaluate_all(looks)
    top = int(first.locator(".excerpt svg").get_attribute("viewBox").split()[1])
    first.get_by_role("link", name="Watch this moment").click()
    expect(page).to_have_url(re.compile("/replay"))
    whole = player.ready().page.locator("[data-row]").evaluate_all(looks)
    assert shown == whole[9 * top :][: len(shown)]
    page.go_back()
    first.get_by_role("link", name="Lesson: Fewer clicks").click()
    expect(page).to_have_url(re.compile("/learn[?]lesson=fewer-clicks"))


@pytest.mark.any_transport("It is about how the page looks.")
def test_the_weeks_show_a_drill_working_in_any_look_and_language(weeks_of_games, new_player):
    player = new_player(**PHONE, reduced_motion="reduce").visit("insights")
    page = player.page
    expect(page.locator("#trend-wasted-clicks circle")).to_have_count(3)
    described = page.locator("#trend-wasted-clicks svg").get_attribute("aria-label")
    first, last = re.fullmatch(r"Wasted clicks: from (.+) s to (.+) s", described).groups()
    assert float(first) > 1.5 * float(last)
    page.get_by_label("What else to plot").select_option("avoidable-guesses")
    page.get_by_text("Show as a table").click()
    expect(page.get_by_role("columnheader", name="Avoidable guesses")).to_be_attached()

    page.locator("#open-settings").click()
    page.locator("#language").select_option("es")
    page.keyboard.press("Escape")
    expect(page.locator("#advice .button").first).to_have_text("Lección: Menos clics")
    assert faults_in_each_look(player) == []


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_too_few_games_give_their_losses_and_ask_for_more(store, new_player):
    player = new_player().visit("insights?size=huge")
    page = player.page
    expect(page.get_by_role("alert")).to_contain_text("not a size")
    expect(page.locator("#empty")).to_contain_text(re.compile(r"Finish about \d+ games"))
    for game in (WON, UNLUCKY, MISTAKEN):
        keep(store, game)
    catch_up(store)
    player.visit("insights")
    expect(page.locator("#causes .count")).to_have_text(["1", "0", "0", "0"])
    page.get_by_label("Level").select_option("3x4/3")
    expect(page.locator("#losses-total")).to_have_text("1 of 1 game")
    expect(page.locator("#no-advice")).to_contain_text(re.compile(r"Play about \d+ more games"))
    expect(page.locator("#advice")).to_be_hidden()
    page.get_by_role("link", name="Play a game").click()
    player.status_is("ready")
    expect(page.locator("[data-row]")).to_have_count(3 * 4)  # The size that it asked for more of.


def test_older_games_fill_in_while_the_screen_is_open(store, new_player, app):
    app.patches.set_value(insights.__name__, "_BACKFILL_SECONDS", 0)
    app.patches.stop_backfill_between_calls()
    for _ in range(2):
        keep(store, WON)
    player = new_player()
    player.stop_time()
    page = player.visit("insights").page
    expect(page.locator("#waiting")).to_contain_text("1 to go")
    expect(page.locator("#play-more")).to_be_hidden()
    page.clock.run_for(2000)
    expect(page.locator("#time-total")).to_contain_text("last 2 games")
    expect(page.locator("#waiting")).to_be_hidden()


def test_a_refused_report_leaves_the_way_to_the_records_open(new_player):
    player = new_player()
    refusal = {"detail": "Not now.", "code": "refused"}
    player.page.route("**/api/insights*", lambda call: call.fulfill(status=409, json=refusal))
    expect(player.visit("insights").page.get_by_role("alert")).to_contain_text("Not now.")
    player.page.get_by_role("link", name="Records and games").click()
    expect(player.page.locator("#empty")).to_contain_text("Your progress will show here")


def test_a_recording_counts_once_it_is_marked_as_mine(new_player):
    player = new_player().visit("insights")
    page = player.page
    with page.expect_file_chooser() as chooser:
        player.button("Import…").click()
    chooser.value.set_files([{"name": "a.evf", "mimeType": "", "buffer": recording()}])
    expect(page.get_by_label("These recordings are mine")).not_to_be_checked()
    page.keyboard.press("Escape")
    expect(page.locator("#recordings")).to_contain_text("1 imported recording is not marked")
    expect(page.locator("#report")).to_be_hidden()
    player.button("It is mine").click()
    expect(page.locator("#time-total")).to_have_text("1.00 s in your one game so far")
    page.get_by_role("link", name="Records and games").click()
    expect(page.locator("#totals dt + dd").first).to_have_text("1")
    expect(page.locator("#games tbody .level")).to_contain_text("imported")

"""The Puzzles screen, at /puzzles and at /practice, and its section of Progress."""

import re

import pytest
from playwright.sync_api import expect

import minewise as mw
from tests.browser.test_accessibility import faults_in_each_look
from tests.browser.test_looks import violations
from tests.support.chromium import PHONE
from tests.support.played import COIN, WALL, saved
from tests.support.pupil import Pupil

PUZZLE = mw.Puzzle.from_id("p1-1221-7x6x8-lc5b1n3hm00000")
PICTURE = "0001... 0001... 12211.. ....... ....... ......."
MINE, UNSURE = (3, 1), (5, 6)
LESSON_LINK = "#side a[href$='lesson=1-2-2-1']:visible"  # A locator fails if it finds two.
PLACES = """[...document.querySelectorAll(".stage-tools > *, .stage-side")]
    .map(part => part.getBoundingClientRect().toJSON())"""


def says(player, selector, words):
    expect(player.page.locator(selector)).to_contain_text(words)


def marked(player, cell, mark):
    expect(player.cell(*cell)).to_have_attribute("data-puzzle", mark)


def on_show(player):
    """The puzzle, read from the screen as a player reads it."""
    mines = re.findall(r"\d+", player.page.locator("#mines").text_content())[-1]
    rows = player.picture().replace("F", "*").split()
    return mw.Puzzle.from_position(mw.Position(rows, mines=int(mines)))


def solve(player):
    puzzle = on_show(player)
    for cell in puzzle.answers[: puzzle.picks]:
        player.click(*cell)
    says(player, "#answer", "Solved!")


def test_a_puzzle_is_solved_by_keys_and_only_then_names_its_theme(new_player):
    player = new_player(permissions=["clipboard-read", "clipboard-write"])
    page = player.visit(f"puzzles?id={PUZZLE.id}").page
    says(player, "#task", "Find the 4 safe cells")
    says(player, "#standing", "Estimated rating")
    player.key_at(*MINE, "f")
    says(player, "#mines", "7 of 8")
    page.keyboard.press("Enter")  # A flag guards its cell.
    player.key_at(*PUZZLE.answers[0], "Enter")
    says(player, "#speech", "Right. 3 left to find.")
    assert "1-2-2-1" not in page.locator("#side").text_content()

    page.reload()
    marked(player.ready(), MINE, "own")
    expect(player.cell(*PUZZLE.answers[0])).to_have_attribute("aria-label", re.compile("found$"))
    for cell in PUZZLE.answers[1:]:
        player.key_at(*cell, "Enter")
    says(player, "#speech", re.compile(r"Solved!\s+Estimated rating 1\d+ \(\+\d+\)"))
    player.key_at(*MINE, "Enter")  # Now it only asks why.
    says(player, "#answer", "That cell is a mine.")
    player.button("Copy link").click()
    says(player, "#copy", "Link copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.url

    page.locator(LESSON_LINK).click()
    expect(page).to_have_url(re.compile(r"/learn\?lesson=1-2-2-1"))
    page.go_back()
    says(player, "#change", "+")
    player.ready().sees(PICTURE.replace(" .......", " .F.....", 1))
    assert page.request.get(f"{player.url}/api/training").json()["next_due_at"] is None

    page.locator("#open-settings").click()
    page.locator("#language").select_option("zh")
    says(player, "#answer", "这一格是雷")
    says(player, "#lesson-name", "定式")


@pytest.mark.parametrize(
    ("is_hosted", "device", "comeback"),
    [
        (False, {"viewport": {"width": 1366, "height": 650}}, "will come back in"),
        pytest.param(
            True,
            PHONE | {"viewport": {"width": 360, "height": 640}, "locale": "es"},
            "volverá dentro",
            marks=pytest.mark.http_only("It needs a hosted server."),
        ),
    ],
    ids=["local on a laptop", "hosted on a phone"],
)
def test_a_miss_is_proved_and_nothing_moves(request, new_player, is_hosted, device, comeback):
    at = {"at": request.getfixturevalue("club").serve()} if is_hosted else {}
    player = new_player(**at, **device)
    page, pick = player.page, player.tap if is_hosted else player.click
    player.visit(f"puzzles?id={PUZZLE.id}")
    places, corner = page.evaluate(PLACES), player.cell(0, 0).bounding_box()
    if is_hosted:
        player.hold(*UNSURE)
    else:
        player.click(*UNSURE, "right")
    marked(player, UNSURE, "own")
    pick(*MINE)
    expect(player.cell(*MINE)).to_have_attribute("data-hint", "mine")
    says(player, "#speech", comeback)
    expect(page.locator("#change")).to_have_text(re.compile("^(for now|por ahora)$"))
    for part in ("#answer", "#lesson-text", "#comeback", LESSON_LINK, "#rating"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
    assert faults_in_each_look(player) == []

    rating = page.locator("#standing").text_content()
    pick(*PUZZLE.answers[0])
    marked(player, PUZZLE.answers[0], "found")
    page.locator("#give-up").click()
    expect(player.cell(*PUZZLE.answers[1])).to_have_attribute("data-hint", "safe")
    marked(player, PUZZLE.answers[3], "answer")
    assert page.locator("#standing").text_content() == rating
    assert (page.evaluate(PLACES), player.cell(0, 0).bounding_box()) == (places, corner)

    for size in (5, 10):
        rows = ["0".ljust(size, "."), *["." * size] * (size - 1)]
        player.visit(f"puzzles?id={mw.Puzzle.from_position(mw.Position(rows, mines=5)).id}")
        expect(player.cell(size - 1, size - 1)).to_be_in_viewport(ratio=0.95)
        assert page.evaluate(PLACES) == places
    assert page.evaluate("document.documentElement.scrollHeight") == device["viewport"]["height"]


@pytest.mark.any_transport("It is about the page's layout.")
def test_a_puzzle_too_large_for_a_phone_opens_on_its_numbers(new_player):
    rows = [end.rjust(22, "0") for end in [""] * 19 + ["111", "1..", "1.."]]
    large = mw.Puzzle.from_position(mw.Position(rows, mines=2))
    player = new_player(**PHONE).visit(f"puzzles?id={large.id}")
    expect(player.cell(0, 0)).not_to_be_in_viewport()
    for cell in large.answers:
        player.tap(*cell)
    says(player, "#answer", "Solved!")


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_a_settled_rating_shows_what_a_miss_cost(new_player, store):
    pupil, rating = Pupil(store), {"provisional": True, "attempts": 0}
    while rating["provisional"]:
        made = mw.puzzle("1-1", seed=rating["attempts"], difficulty=1000)
        rating = pupil.answer({"id": made.id}, right=rating["attempts"] % 2 == 0)["rating"]
    player = new_player().visit(f"puzzles?id={PUZZLE.id}")
    player.click(*MINE)
    says(player, "#standing", re.compile(r"Puzzle rating\s+\d+\s+−\d+"))


@pytest.mark.any_transport("Other tests make its calls on the site.")
def test_the_next_puzzle_is_of_the_chosen_theme_and_needs_no_call(new_player):
    player = new_player()
    page = player.visit("puzzles?id=junk").page
    says(player, "#none", "'junk' is not a puzzle id")
    assert violations(player) == []
    page.get_by_role("link", name="Solve new puzzles").click()
    says(player, "#task", "Find")
    with page.expect_response(re.compile(r"next\?theme=1-2-1&after=")) as fetched:
        page.locator("#theme").select_option("1-2-1")
    ahead = fetched.value.json()["puzzle"]
    assert (on_show(player).theme, ahead["theme"]) == ("1-2-1", "1-2-1")
    solve(player)
    page.route("**/training/next*", lambda route: None)  # No answer ever comes.
    page.keyboard.press("n")
    player.sees(" ".join(ahead["position"]).replace("*", "F"))
    expect(page.locator("#side [data-result], #to-lesson")).to_have_count(0)


def test_practice_sets_own_mistakes_until_there_are_none(new_player, store):
    saved(store, COIN, "o00 o03")  # Bad luck is nothing to practise.
    player = new_player().visit("practice")
    page = player.page
    says(player, "#none", "that moment comes back here as a puzzle")
    expect(page.get_by_role("link", name="Play a game")).to_be_visible()

    saved(store, WALL, "o00 o31")
    player.visit("practice").sees("000 121 ... ...")
    page.get_by_role("link", name="See the game").click()
    says(player, "#moment-title", "Move 2: Needless guess")
    page.go_back()
    says(player, "#task", "Find")
    solve(player.ready())
    expect(page.locator("#answer")).to_have_attribute("data-result", "right")
    player.button("Next puzzle").click()
    says(player, "#none", re.compile(r"Nothing to practise now.*due in \d+ days", re.S))


@pytest.mark.http_only("Only a release with no site kept them there.")
def test_mistakes_that_the_browser_holds_as_solved_are_not_set_again(new_player, store):
    saved(store, WALL, "o00 o31")
    (old,) = Pupil(store).get("/puzzles")
    player = new_player().visit("learn")
    key = f"{old['game']}/{old['step']}"
    player.page.evaluate("key => localStorage.setItem('solved-puzzles', key + ' junk')", key)
    says(player.visit("practice"), "#none", "Nothing to practise now")
    assert player.page.evaluate("localStorage.getItem('solved-puzzles')") is None


def test_progress_plots_the_rating_and_leads_to_the_weakest_theme(new_player, store):
    player, pupil = new_player().visit("history"), Pupil(store)
    page = player.page
    says(player, "#rating-plot", "from your first puzzle on")
    pupil.answer(pupil.next(theme="1-1"))
    rating = pupil.answer({"id": PUZZLE.id}, right=False)["rating"]["rating"]
    pupil.post("/training/lessons", lesson="1-1")

    player.visit("puzzles").page.locator("#standing a").click()
    expect(page.locator("#training-title")).to_be_in_viewport()
    says(player, "#training-totals", re.compile(f"Estimated rating{rating}.*Lessons done1/"))
    expect(page.locator("#rating-plot circle")).to_have_count(2)
    weakest = page.locator("#themes tr", has_text="Weakest")
    expect(weakest).to_contain_text(re.compile(r"1-2-2-1.*≈ \d+0/1"))
    assert faults_in_each_look(player) == []
    expect(page.locator("#archive")).to_be_visible()  # There is training to back up, and no game.
    weakest.get_by_role("link").click()
    expect(page.locator("#theme")).to_have_value("1-2-2-1")

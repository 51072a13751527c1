import gzip
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from minewise.generator.no_guess import grade
from tests.hosted.test_players import READS
from tests.support.club import DAY, DAY_MS, Club

pytestmark = pytest.mark.databases

SEALED = (409, "daily-sealed")


def test_everybody_gets_one_board_that_needs_no_guess_and_no_other_server_has(
    club, ada, new_database, workers, monkeypatch
):
    club.serve()
    players = [ada, *(club.member() for _ in range(3))]
    with ThreadPoolExecutor(4) as pool:
        games = list(pool.map(lambda player: player.daily("expert"), players))
    (layout,) = {club.layout(game) for game in games}
    assert (len({game["id"] for game in games}), layout.mines) == (4, 99)
    assert grade(layout) != "guess"
    with closing(Club(new_database(), workers, monkeypatch)) as other:
        assert other.layout(other.member().daily("expert")) != layout


def test_there_is_one_try_and_its_first_click_is_safe(club, ada):
    game = ada.daily()
    assert ada.lose(game)["status"] in ("playing", "won")
    game = ada.begin(ada.daily("expert"))
    assert ada.daily("expert") == game
    ada.lose(game)
    assert ada.daily("expert")["status"] == "lost"
    assert [one["status"] for one in ada.ok("GET", "/daily")["tries"]][1:] == ["ready", "lost"]


def test_a_loser_sees_only_the_mine_that_they_opened(club, ada):
    game = ada.begin(ada.daily("expert"))
    ada.move(game, ada.hidden(game, mines=False)[0], "flag")
    before = ada.move(game, ada.hidden(game, mines=True)[-1], "flag")
    row, column = ada.hidden(game, mines=True)[0]
    lost = ada.lose(game)
    path = f"/games/{game['id']}"
    club.serve()
    for answer in [
        lost,
        ada.daily("expert"),
        ada.move(game, (0, 0)),
        ada.ok("POST", f"{path}/pause"),
        ada.ok("POST", f"{path}/bot")["game"],
        club.member(like=ada).ok("GET", path),
    ]:
        for part, sign in [("position", "*"), ("looks", "X")]:
            rows = list(before[part])
            rows[row] = rows[row][:column] + sign + rows[row][column + 1 :]
            assert answer[part] == rows
        assert (answer["status"], "board" in answer) == ("lost", False)
    club.wait_for_midnight()
    shown = ada.ok("GET", path)
    assert (shown["board"], "".join(shown["looks"]).count("W")) == (club.layout(game).id, 1)


@pytest.mark.parametrize("ending", ["win", "lose"])
def test_nothing_tells_of_the_board_until_the_day_ends(club, ada, bo, ending):
    game = getattr(ada, ending)(ada.begin(ada.daily("intermediate")))
    path, board = f"/games/{game['id']}", club.layout(game).id
    ada.ok("PATCH", "/settings", game=game["id"])

    def listings():
        (listed,) = ada.ok("GET", "/history")["games"]
        return listed["bbbv"], gzip.decompress(ada.get("/archive").content).decode()

    club.wait_for_midnight(ms_short=1)
    for player in (ada, bo):
        assert {player.refusal("GET", path + read) for read in READS[1:]} == {SEALED}
        assert player.refusal("POST", f"{path}/practice", moves=1) == SEALED
    assert bo.refusal("GET", path) == ada.refusal("POST", f"{path}/undo") == SEALED
    assert "board" not in game
    bbbv, archive = listings()
    assert (bbbv, board in archive, game["id"] in archive) == (None, False, False)
    assert ada.ok("GET", "/puzzles") == []
    stats = ada.ok("GET", "/stats")
    assert (stats["games"], stats["waiting"], stats["mean_bbbv_per_second"]) == (1, 0, None)
    assert ",,,,,,,," in ada.get("/history.csv").text
    assert game["id"] not in bo.get("/leaderboards/daily/intermediate").text

    club.wait(1)
    assert [bo.get(path + read).status_code for read in READS] == [200] * len(READS)
    bbbv, archive = listings()
    assert (bbbv > 0, board in archive) == (True, True)
    assert (game["id"] in bo.get(f"/leaderboards/daily/intermediate?day={DAY}").text) == (
        ending == "win"
    )


def test_a_try_has_no_help_and_no_pause(club, ada):
    game = ada.daily("intermediate")
    path = f"/games/{game['id']}"
    asking = [f"{path}/{kind}" for kind in ("hint", "odds", "bot")]
    assert {ada.refusal("POST", one) for one in asking} == {SEALED}
    game = ada.begin(game)
    assert {ada.refusal("POST", one) for one in asking} == {SEALED}
    position = {"text": "\n".join(game["position"]), "mines": 40}
    assert ada.refusal("POST", "/analysis", **position) == (409, "daily-in-play")
    club.wait(2000)
    assert not ada.ok("POST", f"{path}/pause", ms=1)["paused"]
    ada.win(game, 3000)
    assert ada.ranking("daily/intermediate") == [("Ada", 5000)]
    assert ada.ranking("all-time/intermediate?boards=no-guess") == []


def test_a_try_that_is_not_over_by_midnight_is_not_ranked(club, ada, bo):
    cy = club.member("Cy")
    early, late = (one.begin(one.daily("intermediate")) for one in (ada, bo))
    untouched = cy.daily("intermediate")
    club.wait_for_midnight(ms_short=1)
    assert ada.win(early, 0)["marks"] == []
    assert bo.win(late, 1)["marks"] == cy.win(cy.begin(untouched), 1)["marks"] == ["known-layout"]
    assert [name for name, _ in ada.ranking(f"daily/intermediate?day={DAY}")] == ["Ada"]
    assert [one.ok("GET", "/daily")["streak"] for one in (ada, bo)] == [1, 0]
    assert bo.ok("GET", "/records") == []
    assert club.layout(ada.daily("intermediate")) != club.layout(early)


def test_deleting_ones_data_gives_no_second_try(club, ada):
    ada.lose(ada.begin(ada.daily("expert")))
    for _ in range(2):
        ada.ok("DELETE", "/me")
        assert ada.refusal("POST", "/daily/expert") == (409, "daily-spent")
    assert [one["status"] for one in ada.ok("GET", "/daily")["tries"]][1:] == ["ready", "spent"]
    club.wait_for_midnight()
    ada.ok("DELETE", "/me")
    assert (club.dump()["spent_tries"], ada.daily("expert")["status"]) == ([], "ready")


def test_a_streak_is_of_days_with_a_win(club, ada):
    streaks = []
    for endings in [["win"], ["win", "lose"], [], ["lose", "win"], ["lose"], []]:
        for level, ending in zip(["intermediate", "beginner"], endings, strict=False):
            game = ada.begin(ada.daily(level))
            if game["status"] == "playing":
                getattr(ada, ending)(game)
        streaks.append(ada.ok("GET", "/daily")["streak"])
        club.wait(DAY_MS)
    assert streaks == [1, 2, 2, 1, 1, 0]

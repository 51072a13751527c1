from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from minewise import MinewiseError
from minewise.hosting import limits
from minewise.hosting.limits import Client, Limits, Rate, network_of
from minewise.hosting.site import Site
from minewise.library import lay
from minewise.web.routes import MAX_UPLOAD_BYTES
from tests.support.servers import LOOPBACK

FLAG = {"action": "flag", "row": 0, "column": 0}


def allow(monkeypatch, cost, device, address=1e9):
    monkeypatch.setitem(limits.RATES, cost, (Rate(device, 0.001), Rate(address, 0.001)))


def test_a_class_of_fast_players_behind_one_address_meets_no_limit():
    now = 0
    counted = Limits(lambda: now)
    pupils = [Client(f"pupil {number}", "school") for number in range(40)]
    for pupil in pupils:
        counted.charge(pupil, "players")
        counted.charge(pupil, "codes", 5)
    for _ in range(600):
        now += 1
        for pupil in pupils:
            for cost, amount in [("calls", 20), ("games", 2), ("bytes", 1000), ("work", 0.04)]:
                counted.charge(pupil, cost, amount)
    with pytest.raises(MinewiseError, match="Try again in 1 s"):
        counted.charge(pupils[0], "calls", 500)


def test_a_flood_costs_the_rest_of_its_address_nothing_and_is_forgiven_in_time(monkeypatch):
    allow(monkeypatch, "calls", 2, address=4)
    now = 0
    counted = Limits(lambda: now)

    def passes(device):
        try:
            counted.charge(Client(device, "school"), "calls")
        except MinewiseError:
            return False
        return True

    assert [passes(device) for device in "aaaaabbc"] == [1, 1, 0, 0, 0, 1, 1, 0]
    now += 1000
    assert [passes("a"), passes("a")] == [True, False]


def test_an_ipv6_line_is_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::ffff:2") != network_of("2001:db9::1")
    assert network_of("::ffff:192.0.2.1") == "192.0.2.1" != network_of("::ffff:192.0.2.2")


@pytest.mark.parametrize(
    ("cost", "method", "path", "body"),
    [
        ("calls", "GET", "/health", {}),
        ("games", "POST", "/games", {}),
        ("codes", "POST", "/me/recover", {"code": "guess"}),
        ("downloads", "GET", "/archive", {}),
        ("downloads", "GET", "/history.csv", {}),
    ],
)
def test_past_a_rate_comes_429_for_that_player_alone(club, monkeypatch, cost, method, path, body):
    allow(monkeypatch, cost, 2)
    one, other = club.member(), club.member()
    answers = [player.call(method, path, **body) for player in (one, one, one, other)]
    assert [answer.status_code == 429 for answer in answers] == [False, False, True, False]
    assert answers[2].json()["code"] == "too-many-calls"
    assert 900 < int(answers[2].headers["retry-after"]) <= 1000


def test_what_is_too_large_is_refused(club, ada, monkeypatch):
    game = ada.begin()
    moves = f"/games/{game['id']}/moves"
    assert ada.call("POST", moves, key="x" * 200_000, **FLAG).status_code == 413
    assert ada.post("/imports", content=bytes(MAX_UPLOAD_BYTES + 1)).status_code == 413
    assert ada.refusal("POST", "/games", size="101x9/9") == (400, "board-too-large")
    assert ada.refusal("POST", moves, **FLAG, colour="red") == (422, "bad-field")
    monkeypatch.setattr("minewise.session.games.MAX_HOSTED_EVENTS", 1)
    for path, body in [(moves, FLAG), (f"/games/{game['id']}/hint", {})]:
        assert ada.refusal("POST", path, **body) == (400, "too-many-moves")
    assert ada.ok("GET", f"/games/{game['id']}") == game
    allow(monkeypatch, "bytes", 15_000)
    uploads = [club.member().post("/imports", content=bytes(size)) for size in (9000, 20_000)]
    assert [upload.status_code for upload in uploads] == [400, 429]


def test_playing_a_long_game_again_counts_as_new_games(club, ada, monkeypatch):
    monkeypatch.setattr("minewise.hosting.games._EVENTS_PER_GAME", 1)
    game = ada.lose(ada.begin())
    allow(monkeypatch, "games", 1)
    club.serve()
    assert club.member().refusal("GET", f"/games/{game['id']}") == (429, "too-many-calls")


def test_a_player_who_has_had_their_share_of_work_can_still_play(ada, bo, monkeypatch):
    finished, game = ada.lose(ada.begin()), ada.begin()
    fair = ada.move(ada.new(size="2x2/1", boards="fair"), (0, 0), "flag")
    monkeypatch.setitem(limits.RATES, "work", (Rate(0, 1e-9), Rate(1e9, 1)))
    ada.ok("GET", f"/games/{finished['id']}/review")
    dense = ada.new(boards="no-guess")
    opening = {"action": "open", "row": 1, "column": 1}
    for method, path, body in [
        *(("POST", f"/games/{game['id']}/{kind}", {}) for kind in ("hint", "odds", "bot")),
        *(("GET", f"/games/{finished['id']}/{kind}", {}) for kind in ("replay", "export.evf")),
        *(("POST", f"/games/{one['id']}/moves", opening) for one in (dense, fair)),
        ("POST", "/analysis", {"text": "1.", "mines": 1}),
        ("POST", "/imports", {"a": 1}),
        ("GET", "/puzzles", {}),
        ("GET", "/workbook.xlsx", {}),
    ]:
        assert ada.refusal(method, path, **body) == (429, "too-much-work"), path
    assert (ada.win(game)["marks"], ada.ok("GET", "/stats")["waiting"]) == ([], 2)
    assert bo.ok("POST", f"/games/{bo.begin()['id']}/odds")["exact"]


def lay_evil_until_cancelled(setup, *arguments):
    """One search can end before the server first asks how it is going."""
    while setup.boards == "evil":
        lay(setup, *arguments)
    return lay(setup, *arguments)


def test_a_dense_board_stalls_nobody_else_and_only_its_player_can_cancel_it(ada, bo, monkeypatch):
    monkeypatch.setattr("minewise.session.search.lay", lay_evil_until_cancelled)
    monkeypatch.setattr("minewise.hosting.worker.MAX_JOB_SECONDS", 120)
    game = ada.new(size="100x100/4000", boards="evil")
    search, opening = f"/games/{game['id']}/search", {"action": "open", "row": 50, "column": 50}
    with ThreadPoolExecutor(1) as pool:
        move = pool.submit(ada.refusal, "POST", f"/games/{game['id']}/moves", **opening)
        while not ada.ok("GET", search)["spent"]:
            assert not move.done()
        assert bo.ok("DELETE", search) == bo.ok("GET", search) == {"spent": None}
        assert bo.ok("POST", f"/games/{bo.begin(boards='no-guess')['id']}/hint")["lesson"]
        assert not move.done()
        ada.ok("DELETE", search)
        assert move.result() == (409, "search-cancelled")


def test_behind_a_proxy_only_its_public_address_is_answered(club):
    url = club.serve(site=Site.choose("127.0.0.1", "HTTPS://Mines.Example.org:443/", []))

    def ask(path="/api/me", **headers):
        return httpx.get(url + path, headers=headers, **LOOPBACK)

    ours = {"Host": "mines.example.org", "Origin": "https://mines.example.org"}
    cookie = ask(**ours).headers["set-cookie"]
    assert (cookie.startswith("__Host-"), cookie.endswith("; Secure")) == (True, True)
    assert "set-cookie" not in ask(**ours, Cookie=cookie.partition(";")[0]).headers
    assert ask(Origin=ours["Origin"]).is_success  # From a proxy that names us in Host.
    assert ask("/api/health", Host="10.0.0.7:8463").is_success
    for foreign in [
        {"Host": "rebound.example"},
        {"Origin": "http://mines.example.org"},
        {"Origin": "https://mines.example.org.evil.example"},
        {"Origin": "null"},
    ]:
        answer = ask(**ours | foreign)
        assert (answer.status_code, "set-cookie" in answer.headers) == (403, False)


def test_with_no_public_address_only_a_server_on_its_network_takes_any_name():
    on_loopback, on_network = (Site.choose(host, None, []) for host in ("127.0.0.1", "0.0.0.0"))
    assert on_loopback.refusal("http", "teacher:8463", None).code == "unknown-host"
    assert on_network.refusal("http", "teacher:8463", "http://teacher:8463") is None
    assert on_network.refusal("http", "teacher:8463", "http://other").code == "foreign-origin"


@pytest.mark.parametrize(("proxies", "believed"), [([], False), (["127.0.0.0/8"], True)])
def test_forwarded_headers_are_believed_only_from_a_proxy(club, monkeypatch, proxies, believed):
    allow(monkeypatch, "players", 1, address=1)
    url = club.serve(site=Site.choose("127.0.0.1", None, proxies))
    first, second, forged = (
        httpx.get(
            f"{url}/api/me",
            headers={"X-Forwarded-For": chain, "X-Forwarded-Proto": "https"},
            **LOOPBACK,
        )
        for chain in ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"]
    )
    assert ("Secure" in first.headers["set-cookie"], second.is_success) == (believed, believed)
    assert forged.status_code == 429

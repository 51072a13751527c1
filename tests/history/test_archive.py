import gzip
import hashlib
import io
import json
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from minewise import MinewiseError
from minewise.app.archive import archive_lines, check_archive, reading
from minewise.cli import importing
from minewise.engine import Setup
from minewise.session import LocalGames, Sitting
from minewise.store import Store
from tests.history.games import IN_PLAY, LINK, UNLUCKY, WON, keep, path_of, recording
from tests.support.boards import safe_cells


@pytest.fixture
def whole(run, store):
    """The plain archive of a store with every kind of game."""
    store.add_track(keep(store, WON, id="won"), path_of(30))
    keep(store, IN_PLAY, id="going")
    games = LocalGames(store)
    with games.change(keep(store, UNLUCKY)) as sitting:
        sitting.take_back()
    for setup in [Setup.choose(None, "survey"), Setup.choose(boards="fair"), Setup.choose()]:
        games.add(Sitting.new(setup, seed=2**64 - 1))
        games.add(sitting := Sitting.new(setup))
        with games.change(sitting.record.id):
            sitting.play("open", (4, 4), key="first")
            sitting.play("open", safe_cells(sitting.game.layout)[0])
            sitting.pause()
    run("import", "-", LINK, input=recording(ms=2000, player="王"))
    store.change_settings({"look": "dark", "game": "going"})
    return run("export", "all", "-").stdout_bytes


@pytest.fixture
def elsewhere(tmp_path):
    return {"env": {"MINEWISE_HOME": str(tmp_path / "elsewhere")}}


@pytest.mark.parametrize("name", ["all.jsonl.gz", "all.jsonl", "backup"])
def test_everything_comes_back_and_only_once(run, whole, elsewhere, name):
    run("export", "all", name)
    assert "Imported: 11. Already here: 0." in run("import", name, **elsewhere).stdout
    assert "Imported: 0. Already here: 11." in run("import", name, **elsewhere).stdout
    assert run("export", "all", "-", **elsewhere).stdout_bytes == whole
    for command in ("history", "stats"):
        assert run(command, "--json", **elsewhere).stdout == run(command, "--json").stdout


@pytest.mark.parametrize("step_ms", [0, -3_600_000])
def test_games_in_play_keep_their_dates_if_the_clock_stood_or_was_set_back(
    run, store, elsewhere, monkeypatch, step_ms
):
    dates = {"first": 10**12, "second": 10**12 + step_ms}
    for game_id, at in dates.items():
        with monkeypatch.context() as patch:
            patch.setattr("minewise.store.games._now_ms", lambda at=at: at)
            keep(store, IN_PLAY, id=game_id)
    run("import", "-", input=run("export", "all", "-").stdout_bytes, **elsewhere)
    listed = json.loads(run("history", "--json", **elsewhere).stdout)
    assert {game["id"]: game["played_at"] for game in listed} == dates


def test_an_editor_may_change_its_line_endings(run, whole, elsewhere):
    saved = b"\xef\xbb\xbf" + whole.replace(b"\n", b"\r\n") + b"\r\n"
    assert "Imported: 11." in run("import", "-", input=saved, **elsewhere).stdout


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_an_editor_may_change_its_encoding(run, whole, elsewhere, encoding, pack):
    saved = whole.decode().replace("\n", "\r\n").encode(encoding)
    run("import", "-", input=pack(saved), **elsewhere)
    assert run("export", "all", "-", **elsewhere).stdout_bytes == whole


def test_standard_input_is_read_once_though_it_claims_to_be_seekable(whole, monkeypatch, capsys):
    class WindowsPipe(io.BytesIO):
        def seek(self, *_where):
            return 0

    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(WindowsPipe(whole)))
    importing.run(["-"])
    assert "Already here: 11." in capsys.readouterr().out


def test_a_game_that_went_on_elsewhere_is_brought_up_to_date(
    run, store, whole, elsewhere, tmp_path
):
    run("import", "-", input=whole, **elsewhere)
    with LocalGames(store).change("going") as sitting:
        sitting.play("open", (1, 3))
    store.add_track("going", path_of(5))
    later = run("export", "all", "-").stdout_bytes
    assert "Imported: 1." in run("import", "-", input=later, **elsewhere).stdout
    assert "Imported: 0." in run("import", "-", input=whole, **elsewhere).stdout
    with closing(Store(tmp_path / "elsewhere" / "minewise.db")) as other:
        assert other.record("going") == store.record("going")


def signed(lines):
    """With a checksum that fits, as another program might write it."""
    end = json.dumps({"sha256": hashlib.sha256(b"".join(lines)).hexdigest()}).encode()
    return b"\n".join([*lines, end])


def edited(old, new):
    return lambda data: signed(data.replace(old, new).splitlines()[:-1])


def flipped(data):
    return data[:-6] + bytes([data[-6] ^ 1]) + data[-5:]


HARM = {
    "cut between lines": (lambda data: data[: data.rindex(b'{"sha')], "cut off"),
    "cut in a line": (lambda data: data[:-200], "damaged at line"),
    "packed and cut": (lambda data: gzip.compress(data)[:-40], "cut off"),
    "packed and garbled": (lambda data: flipped(gzip.compress(data)), "damaged"),
    "a digit changed": (lambda data: data.replace(b"1000,", b"100,"), "checksum"),
    "more after its end": (lambda data: data + data, "checksum"),
    "newer": (lambda data: data.replace(b'"version": 2', b'"version": 3'), "newer version"),
    "something else packed": (lambda _: gzip.compress(recording()), "not a minewise archive"),
    "a move off the board": (edited(b"[1,3]", b"[1,30]"), "damaged at line"),
    "a board of another size": (edited(b'"4x2/1"', b'"5x2/1"'), "damaged at line"),
    "an id that is a path": (edited(b'"id":"won"', b'"id":"../won"'), "damaged at line"),
    "a move before the start": (edited(b'["open",1000', b'["open",-1000'), "damaged at line"),
    "deep nesting": (edited(b'"dark"', b"[" * 9999 + b"]" * 9999), "damaged at line"),
}


def test_a_damaged_archive_is_named_and_nothing_of_it_is_imported(run, whole, elsewhere):
    for name, (harm, cause) in HARM.items():
        Path("all.gz").write_bytes(harm(whole))
        assert cause in run("import", "all.gz", exits=2, **elsewhere).stderr, name
    assert len(run("export", "all", "-", **elsewhere).stdout.splitlines()) == 3


def test_an_archive_is_refused_past_a_limit_on_its_unpacked_size(whole):
    with pytest.raises(MinewiseError, match="more than 500 bytes"):
        list(check_archive(io.BytesIO(gzip.compress(whole)), 500))


def with_a_long_game(store, field, item, count):
    """An archive of two games, of which the first has this many more events or points."""
    keep(store, IN_PLAY, id="long")
    keep(store, WON, id="short")
    header, long, *rest = b"".join(archive_lines(store)).splitlines()[:-1]
    game = json.loads(long)["game"]
    game[field] += [item] * count
    return signed([header, json.dumps({"game": game}).encode(), *rest]).replace(b"\n", b" \r\n")


@pytest.mark.parametrize(
    ("field", "item", "count", "cause"),
    [
        ("events", ["flag", 1, [0, 3], None], 200_000, "100000 moves"),
        ("track", [1, "mv", 1, 1], 600_000, "500000 mouse events"),
    ],
)
def test_a_game_that_is_too_long_is_left_out_unparsed(
    run, store, elsewhere, field, item, count, cause
):
    archive = with_a_long_game(store, field, [*item, "not even valid"], count)
    done = run("import", "-", input=archive, exits=2, **elsewhere)
    assert "Imported: 1. Already here: 0. Failed: 1." in done.stdout
    assert f"line 2 of the archive has more than {cause}" in done.stderr.replace(",000", "000")


@pytest.mark.parametrize("count", [20_000, 800_000])
def test_a_host_leaves_out_a_game_that_is_too_long_and_takes_the_rest(store, club, count):
    archive = gzip.compress(with_a_long_game(store, "events", ["flag", 1, [0, 3], None], count), 1)
    answer = club.member().post("/imports", content=archive).json()
    assert (answer["added"], ["line 2" in reason for reason in answer["refused"]]) == (1, [True])


def test_a_line_is_the_same_in_whatever_pieces_it_is_read(whole, monkeypatch):
    monkeypatch.setattr(reading, "_PIECE_CHARACTERS", 7)
    assert len(list(check_archive(io.BytesIO(whole.replace(b"\n", b"  \n  "))))) == 11


ODD = [None, True, -1, 2**70, 1.5, "", "undo", "fair", [], {}, [["undo", 0, None, None]]]


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_any_field_of_any_game_is_taken_or_refused_clearly(whole, store, data):
    header, *lines = whole.splitlines()
    game = json.loads(lines[data.draw(st.integers(0, 10))])["game"]
    game[data.draw(st.sampled_from(sorted(game)))] = data.draw(st.sampled_from(ODD))
    file = io.BytesIO(signed([header, json.dumps({"game": game}).encode()]))
    with suppress(MinewiseError):
        assert len(list(check_archive(file))) == 1


def test_without_games_in_play_no_setting_names_one(whole, store):
    lines = [json.loads(line) for line in archive_lines(store, in_play=False)]
    assert all(line["game"]["ended_at"] for line in lines[1:-2])
    assert lines[-2] == {"settings": {"look": "dark"}}


def test_an_imported_game_needs_no_mode_in_an_archive(run, whole, elsewhere):
    lines = [json.loads(line) for line in whole.splitlines()[:-1]]
    origins = [line["game"]["origin"] for line in lines[1:-1] if line["game"]["origin"]]
    assert len([origin.pop("mode") for origin in origins]) == 2
    older = signed([json.dumps(line).encode() for line in lines])
    assert "Imported: 11." in run("import", "-", input=older, **elsewhere).stdout

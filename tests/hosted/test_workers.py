import gzip
import json
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import psutil
import pytest

from minewise import MinewiseError
from minewise.app.archive import writing
from minewise.hosting import limits, postponed, worker
from minewise.hosting.workers import MAX_TRIES, Workers
from minewise.store import StoredGame


@pytest.fixture(scope="module")
def lone_worker():
    with closing(Workers(1)) as started:
        yield started


def die_once(note):
    if not note.exists():
        note.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return "done"


def failing(monkeypatch, code):
    def run(*_):
        raise MinewiseError(code, **{} if code == "worker-crashed" else {"seconds": 30})

    monkeypatch.setattr(worker.Worker, "run", run)


def test_a_job_whose_worker_is_killed_is_run_again(lone_worker, tmp_path):
    charges = []
    assert lone_worker.run(partial(die_once, tmp_path / "died"), charges.append) == "done"
    assert len(charges) == 2


def test_a_worker_that_is_killed_while_idle_is_replaced(lone_worker):
    first = lone_worker.run(os.getpid, print)
    psutil.Process(first).kill()
    assert lone_worker.run(os.getpid, print) != first


def test_a_job_that_always_kills_its_worker_is_a_crash_and_each_try_is_charged(lone_worker):
    charges = []
    with pytest.raises(MinewiseError) as raised:
        lone_worker.run(partial(os._exit, 1), charges.append)
    assert (raised.value.code, len(charges)) == ("worker-crashed", MAX_TRIES)
    assert lone_worker.run(partial(abs, -1), print) == 1


def test_a_job_that_runs_too_long_is_stopped_charged_and_not_run_again(lone_worker, monkeypatch):
    charges = []
    monkeypatch.setattr(worker, "MAX_JOB_SECONDS", 0.05)
    with pytest.raises(MinewiseError) as raised:
        lone_worker.run(partial(time.sleep, 600), charges.append)
    monkeypatch.undo()
    assert (raised.value.code, len(charges), charges[0] >= 0.05) == ("job-too-long", 1, True)
    assert lone_worker.run(partial(abs, -1), print) == 1


def test_a_crash_is_told_as_one_and_the_page_is_not_asked_to_repeat_it(ada, monkeypatch):
    failing(monkeypatch, "worker-crashed")
    answer = ada.call("POST", "/analysis", text="1.", mines=1)
    assert (answer.status_code, answer.json()["code"]) == (503, "worker-crashed")
    assert "retry-after" not in answer.headers


@pytest.mark.parametrize("code", ["worker-crashed", "job-too-long"])
def test_a_game_whose_figures_failed_holds_up_no_other_and_gets_them_later(
    club, ada, monkeypatch, code
):
    def figured():
        return [game["bbbv"] is not None for game in ada.ok("GET", "/history")["games"]]

    ada.lose(ada.begin())
    club.wait(1000)
    ada.lose(ada.begin())
    with monkeypatch.context() as patch:
        failing(patch, code)
        assert figured() == [False, False]
    assert (figured(), ada.ok("GET", "/stats")["waiting"]) == ([False, True], 0)
    monkeypatch.setattr(postponed, "POSTPONED_SECONDS", 0)
    assert figured() == [True, True]


@pytest.mark.parametrize("code", ["worker-crashed", "job-too-long", "server-unavailable"])
def test_a_forced_guess_on_a_fair_board_is_spared_whatever_befalls_the_workers(
    club, ada, monkeypatch, code
):
    game = ada.move(ada.new(size="2x2/1", boards="fair"), (0, 0))
    (mine,) = club.layout(game).mine_cells
    failing(monkeypatch, code)
    assert ada.move(game, mine)["remark"] == "game.rescued"
    assert mine not in club.layout(game).mine_cells


def hold(folder, name):
    (folder / f"{name}.running").touch()
    while not (folder / "go").exists():
        time.sleep(0.01)


def test_long_jobs_leave_a_worker_for_other_players_moves(workers, ada, tmp_path):
    with ThreadPoolExecutor(2) as pool:
        jobs = [pool.submit(workers.run, partial(hold, tmp_path, name), print) for name in "ab"]
        try:
            while not any(tmp_path.glob("*.running")):
                time.sleep(0.01)
            assert ada.begin(boards="no-guess")["status"] == "playing"
            assert len(list(tmp_path.glob("*.running"))) == 1
        finally:
            (tmp_path / "go").touch()
    assert [job.result() for job in jobs] == [None, None]


def test_workers_write_an_archive_whole_even_for_a_player_who_has_had_their_share(ada, monkeypatch):
    finished = sorted(ada.lose(ada.begin())["id"] for _ in range(5))
    going = ada.begin()["id"]
    monkeypatch.setitem(limits.RATES, "work", (limits.Rate(0, 1e-9), limits.Rate(1e9, 1)))
    ada.ok("POST", f"/games/{going}/odds")
    monkeypatch.setattr(writing, "_BATCH_GAMES", 2)
    monkeypatch.delattr(StoredGame, "load")  # Only in the serving process.
    lines = gzip.decompress(ada.get("/archive").content).decode().splitlines()
    assert [json.loads(line)["game"]["id"] for line in lines[1:-2]] == finished
    assert (going in str(lines), "sha256" in lines[-1]) == (False, True)

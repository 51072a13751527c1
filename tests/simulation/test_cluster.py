"""A real scheduler and workers, which listen on loopback only."""

import json
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager, suppress

import psutil
import pytest
from distributed import Client

import minewise as mw
from minewise.engine import Setup
from minewise.simulation import cluster, simulate
from minewise.simulation.job import Job
from tests.simulation import bots
from tests.simulation.processes import has_rows, is_gone, simulating, until

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@contextmanager
def dask(*arguments):
    command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                process.kill()


@contextmanager
def real_cluster(folder, count):
    contact = folder / "scheduler.json"
    joining = ("--scheduler-file", contact, "--local-directory", folder)
    with ExitStack() as stack:
        scheduler = stack.enter_context(dask("scheduler", "--port", 0, "--scheduler-file", contact))
        workers = [
            stack.enter_context(dask("worker", *joining, "--nthreads", 1, "--no-nanny"))
            for _ in range(count)
        ]
        until(lambda: contact.exists() and contact.read_text().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        with Client(address, set_as_default=False) as client:
            if count:
                client.wait_for_workers(count, timeout=60)
        yield address, scheduler, workers


def refusal(**options):
    with pytest.raises(mw.MinewiseError) as caught:
        simulate(games=4, **options)
    return caught.value


def on_workers(address, code):
    with Client(address, set_as_default=False) as client:
        client.run(exec, code, {})


@contextmanager
def fetches_held_up(client):
    """Take every turn that the client has for fetching, as slow fetches would."""
    turns, taken = client._gather_semaphore, 0
    while not turns.locked():
        taken += client.sync(turns.acquire)
    yield
    for _ in range(taken):
        client.loop.add_callback(turns.release)


def test_a_cluster_from_its_first_game_to_its_last_process(tmp_path, monkeypatch):
    """One story, because a cluster takes seconds to start."""
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 60)
    monkeypatch.setattr(cluster, "VERSION_SECONDS", 60)
    with real_cluster(tmp_path, 2) as (address, scheduler, workers):
        # It plays the games that one core would.
        options = {"size": "8x8/14", "games": 200, "seed": 3}
        assert simulate(**options, scheduler=address) == simulate(**options, workers=1)

        # A bot's crash is the bot's alone.
        crashed = simulate(**options, scheduler=address, bot=bots.dies_at_once)
        assert [played.fault for played in crashed.first_faults] == [("crashed", "3")]

        # A fetch that times out before it is sent does not spoil the later ones.
        with closing(cluster.Cluster(Job.choose(Setup.choose()), address)) as place:
            batch = place.submit(range(1))
            until(batch.done)
            with monkeypatch.context() as patch, fetches_held_up(batch.client):
                patch.setattr(cluster, "CONNECT_SECONDS", 0.2)
                assert place.collect([batch], 0.1) == []
            assert len(place.collect([batch], 0.1)) == 1

        # Workers that lack the user's module, or have another minewise or none, are refused.
        (tmp_path / "only_here.py").write_text("choose = min")
        monkeypatch.syspath_prepend(tmp_path)
        error = refusal(scheduler=address, bot="only_here:choose")
        assert (error.code, "'only_here'" in str(error)) == ("cluster-lacks-bot", True)
        on_workers(address, "import minewise; minewise.__version__ = '0.0.1'")
        assert "has minewise '0.0.1'" in str(refusal(scheduler=address))
        on_workers(address, f"import minewise; minewise.__version__ = {mw.__version__!r}")
        on_workers(
            address, "import sys; sys.kept, sys.modules['minewise'] = sys.modules['minewise'], None"
        )
        assert refusal(scheduler=address).code == "cluster-lacks-minewise"
        on_workers(address, "import sys; sys.modules['minewise'] = sys.kept")

        # A worker is killed midway, and no game is lost or counted twice.
        job = ("--size", "5x5/4", "--games", 600, "--seed", 9, "--json", "--csv")
        there, here = tmp_path / "there.csv", tmp_path / "here.csv"
        with simulating(*job, there, "--bot", f"{bots.NAME}:slow", "--scheduler", address) as run:
            until(lambda: has_rows(there, 30) and workers[0].children())
            orphans = workers[0].children()
            workers[0].kill()
            assert orphans
            assert not has_rows(there, 550)
            output, errors = run.communicate(timeout=60)
        assert (run.returncode, errors, json.loads(output)["games"]) == (0, "", 600)
        with simulating(*job, here, "--bot", f"{bots.NAME}:safest") as run:
            run.communicate(timeout=60)
        assert there.read_text() == here.read_text()

        # Ctrl-C gives the result so far, and nothing of ours stays on the workers.
        table = tmp_path / "stopped.csv"
        endless = ("--games", 10**9, "--json", "--scheduler", address, "--csv")
        with simulating(*endless, table) as run:
            until(lambda: has_rows(table, 30))
            run.send_signal(signal.SIGINT)
            output, errors = run.communicate(timeout=60)
        assert (run.returncode, errors) == (130, "")
        assert json.loads(output)["games"] == table.read_text().count("\n") - 1
        until(lambda: all(map(is_gone, orphans)) and not workers[1].children())

        # A worker that the scheduler lists, but cannot reach, does not stop a run.
        workers[1].suspend()
        monkeypatch.setattr(cluster, "VERSION_SECONDS", 0.1)
        with closing(cluster.Cluster(Job.choose(Setup.choose()), address)) as place:
            assert place.collect([place.submit(range(1))], 0.1) == []

        # With no worker left, it does not wait for ever.
        workers[1].kill()
        monkeypatch.setattr(cluster, "SECONDS_WITHOUT_WORKERS", 0)
        assert refusal(scheduler=address).code == "no-workers"

        # Nor does it when the scheduler goes.
        monkeypatch.setattr(cluster, "SECONDS_WITHOUT_WORKERS", 60)
        monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
        place = until(lambda: connected_to(address))  # A busy machine may take several tries.
        with closing(place), pytest.raises(mw.MinewiseError, match="no longer answers"):
            collect_without(scheduler, place)


def connected_to(address):
    with suppress(mw.MinewiseError):
        return cluster.Cluster(Job.choose(Setup.choose()), address)


def collect_without(scheduler, place):
    batch = place.submit(range(1))
    scheduler.kill()
    until(lambda: place.collect([batch], 0.1))


@pytest.mark.parametrize("listens", [False, True])
def test_a_scheduler_that_does_not_answer_is_named(monkeypatch, listens):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert f"No Dask scheduler answers at '{address}'" in str(refusal(scheduler=address))


@pytest.mark.parametrize("address", ["", " ", "tcp://127.0.0.1:port"])
def test_what_is_no_address_is_named(address):
    assert refusal(scheduler=address).code == "no-scheduler"


def test_the_command_says_so_in_one_line():
    with simulating("--scheduler", "http://127.0.0.1:port") as run:
        output, errors = run.communicate(timeout=60)
    assert (run.returncode, output, errors.count("\n")) == (2, "", 1)


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert ".[cluster]" in str(refusal(scheduler=""))

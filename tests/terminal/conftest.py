from contextlib import closing

import pytest

import minewise as mw
from minewise.store import Store
from minewise.store.training import Card, training
from tests.support.pupil import Pupil
from tests.support.terminal import Terminal

# The 1-2-1 has its mines under the 1s, so the cell between them is the one answer.
WALL = mw.Puzzle.from_position(mw.Position(["121", "...", "..."], mines=3))


@pytest.fixture
def terminal():
    opened = []

    def start(*arguments, **options):
        opened.append(Terminal(*arguments, **options))
        return opened[-1]

    yield start
    for one in opened:
        one.process.close(force=True)


@pytest.fixture
def layout(tmp_path):
    """The options that play a layout whose rows are separated by spaces."""

    def write(picture):
        (tmp_path / "layout.txt").write_text(picture.replace(" ", "\n"))
        return "--layout", str(tmp_path / "layout.txt")

    return write


@pytest.fixture
def pupil():
    """The player whose store the terminal opens. Their first puzzle is `WALL`."""
    with closing(Store()) as store:
        with training(store.scope, write=True) as stored:
            stored.queue.merge([Card(WALL.id, WALL.theme, 0, mistake=None, memory=None)])
        yield Pupil(store)

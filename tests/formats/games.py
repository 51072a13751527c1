"""Games to write and read: one by hand, and many by chance."""

import os
from pathlib import Path

import pytest
from hypothesis import strategies as st

import minewise as mw
from minewise.engine import Pointer
from minewise.session import Sitting
from tests.formats.builders import at
from tests.support.boards import layout_of, safe_cells

LAYOUT = layout_of("...*. ..... ..*..")
WIN = [
    *at(0, 0, 0, "lc", "lr"),
    *at(2, 2, 1500, "mv", "rc", "rr"),
    *at(1, 1, 4000, "mv", "lc", "rc", "lr", "rr"),
    *at(1, 3, 6000, "mv", "lc", "lr"),
    *at(1, 4, 8000, "mv", "lc", "lr"),
    *at(0, 4, 10_000, "mv", "lc", "lr"),
    *at(2, 3, 12_340, "mv", "mc", "mr"),
    *at(2, 3, 12_340, "lc", "lr"),
    *at(2, 4, 15_000, "mv", "lc", "lr"),
]


def sample_folder():
    if not (folder := os.environ.get("MINEWISE_TEST_REPLAYS")):
        pytest.skip("MINEWISE_TEST_REPLAYS names no folder of real recordings")
    return Path(folder)


@st.composite
def layouts(draw, longest=12):
    width, height = draw(st.integers(2, longest)), draw(st.integers(1, longest))
    mines = draw(st.integers(1, max(1, width * height // 4)))
    seed = draw(st.integers(0, 10**6))
    return mw.generate(f"{width}x{height}/{mines}", seed=seed, rules="unprotected")


def random_track(layout, chance, length=120):
    """Any button at any moment, mostly away from the mines, and sometimes off the board."""
    safe, mines = safe_cells(layout), sorted(layout.mine_cells)
    track, held, ms = at(*chance.choice(safe), 0, "lc", "lr"), set(), 0
    for _ in range(length):
        ms += 10 * chance.randint(1, 60)
        button = chance.choice("llllrrrm")
        kind = button + ("r" if button in held else "c")
        held ^= {button}
        cells = mines if chance.random() < (0.5 if kind == "rc" else 0.01) else safe
        row, column = chance.choice(cells)
        x, y = 16 * column + chance.randrange(16), 16 * row + chance.randrange(16)
        if chance.random() < 0.1:
            x, y = 16 * layout.width, 16 * layout.height
        track += [(ms, "mv", x, y), (ms, kind, x, y)]
    return track


def random_sitting(layout, chance, length=40):
    """A game played here, with notes, pauses and a path that the moves need not follow."""
    sitting = Sitting.on_layout(layout, "modern")
    safe, mines = safe_cells(layout), sorted(layout.mine_cells)
    for _ in range(chance.randrange(4)):
        sitting.play(chance.choice(["flag", "flag", "chord"]), chance.choice(mines))
    sitting.play("open", chance.choice(safe))
    ms = 0
    for _ in range(length):
        ms += chance.choice([1, 30, 255, 256, 900, 70_000])
        action = chance.choice(["open", "flag", "flag", "chord"])
        cell = chance.choice(
            mines if chance.random() < (0.7 if action == "flag" else 0.03) else safe
        )
        x, y = chance.randrange(-20, 16 * layout.width), chance.randrange(16 * layout.height + 20)
        sitting.record.track.append(Pointer(ms, "mv", x, y))
        sitting.play(action, cell, ms=ms, question_marks=True)
        if sitting.game.status == "lost":
            sitting.take_back()
        elif chance.random() < 0.1:
            sitting.pause(ms)
    return sitting

"""Bots as users write them, good and bad. Worker processes import this, so it stays light."""

import multiprocessing
import os
import random
import subprocess
import sys
import time

import minewise as mw

NAME = __name__


def safest(position):
    return mw.analyze(position).safest[0]


def in_order(position):
    return position.hidden[0]


def by_lot(position):
    return random.choice(mw.analyze(position).safest)


def slow(position):
    if len(position.hidden) == position.width * position.height:
        time.sleep(0.01)
    return safest(position)


def on_a_two(misdeed):
    """Opens the corner, and goes wrong only if that shows a 2."""

    def bot(position):
        return misdeed() if position[0, 0] == "2" else position.hidden[0]

    return bot


def _spin():
    sum(range(10**12))  # One call into C, which no signal handler or Python thread can interrupt.


def _abandon_a_child():
    multiprocessing.get_context("fork").Process(target=time.sleep, args=[60]).start()
    os._exit(3)


raises = on_a_two(lambda: 1 / 0)
exits = on_a_two(lambda: sys.exit("\x1b[2Jbye"))
reads = on_a_two(input)
repeats = on_a_two(lambda: (0, 0))
wraps = on_a_two(lambda: (-1, 0))
dies = on_a_two(lambda: os._exit(3))
dies_with_a_child = on_a_two(_abandon_a_child)
spins = on_a_two(_spin)


def dies_at_once(position):
    os._exit(3)


def starts_a_program(position):
    subprocess.run([sys.executable, "-c", "import time; print('asleep', flush=1); time.sleep(60)"])

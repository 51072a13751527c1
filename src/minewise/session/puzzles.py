"""The player's own missed deductions, to try again."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from minewise.engine import Position, Record
from minewise.reviews import Step, review
from minewise.session.sitting import Sitting

if TYPE_CHECKING:
    from minewise.store import Store

_FROM_ONE_GAME = 3


class Puzzle(NamedTuple):
    record: Record
    step: Step
    position: Position
    """It has a cell that can be proved safe."""


def puzzles(store: "Store", most: int) -> list[Puzzle]:
    """From the latest games with figures first, and in each from its end, where the loss is."""
    records = map(store.record, store.history.with_mistakes(2 * most))
    return list(islice((one for record in records for one in _of_game(record)), most))


def _of_game(record: Record) -> Iterator[Puzzle]:
    if not Sitting(record).is_finished:  # It was taken back, and is in play again.
        return
    missed = [step for step in review(record).mistakes if step.had_safe_cell]
    # Of mistakes in a row, one will do: they mostly pass over the same proof.
    numbers = {step.number for step in missed}
    apart = [step for step in missed if step.number + 1 not in numbers]
    for step in reversed(apart[-_FROM_ONE_GAME:]):
        yield Puzzle(record, step, step.position)

"""How games are filed, so that no filter has to read games that it does not show.

A shelf is one source, setup, outcome and use of flags, and an index keeps each shelf in order of
time. Any filter comes to a list of shelves, and a page is merged from their newest ends.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

from sqlalchemy import ColumnElement, Connection, select

from minewise.engine import Record, Result, Setup
from minewise.store.tables import games, tallies

Source = Literal["played", "imported", "practice"]
Outcome = Literal["ready", "playing", "won", "lost", "mistake", "luck"]
"""A loss is filed as "lost" until its cause is known. An untouched deal is on no shelf."""
Status = Literal["playing", "won", "lost", "mistake", "luck", "finished"]

SOURCES: tuple[Source, ...] = get_args(Source)
LOSSES: tuple[Outcome, ...] = ("lost", "mistake", "luck")
_OUTCOMES: dict[Status | None, tuple[Outcome, ...]] = {
    None: get_args(Outcome),
    "playing": ("ready", "playing"),
    "finished": ("won", *LOSSES),
    "won": ("won",),
    "lost": LOSSES,
    "mistake": ("mistake",),
    "luck": ("luck",),
}
_PRACTICE = {"practice", "bot"}


@dataclass(frozen=True)
class Filter:
    """Which games are meant. What is left out does not narrow the choice."""

    source: Source | None = None
    size: str | None = None
    """`WIDTHxHEIGHT/MINES`, or `WIDTHxHEIGHT` for any number of mines."""
    rules: str | None = None
    boards: str | None = None
    difficulty: int | None = None
    status: Status | None = None
    flagless: bool = False
    since: int | None = None
    """Unix milliseconds, included."""
    until: int | None = None
    """Unix milliseconds, not included."""

    @property
    def sources(self) -> tuple[Source, ...]:
        return (self.source,) if self.source else SOURCES

    def allows(self, setup: Setup) -> bool:
        size = str(setup.size)
        return (
            self.size in (None, size, size.partition("/")[0])
            and self.rules in (None, setup.rules.name)
            and self.boards in (None, setup.boards)
            and self.difficulty in (None, setup.difficulty)
        )

    def setups(self, connection: Connection) -> list[str]:
        """The keys of the setups that it allows, of those that have been played."""
        played = select(tallies.c.setup).where(tallies.c.source.in_(self.sources)).distinct()
        return [key for key in connection.scalars(played) if self.allows(setup_of(key))]

    def conditions(self, connection: Connection) -> list[ColumnElement[bool]]:
        """Every column of the shelf is named, even where any value will do, to reach the index."""
        conditions: list[ColumnElement[bool]] = [
            games.c.source.in_(self.sources),
            games.c.setup.in_(self.setups(connection)),
            games.c.outcome.in_(_OUTCOMES[self.status]),
            games.c.flagless.in_([True] if self.flagless else [True, False]),
        ]
        if self.since is not None:
            conditions.append(games.c.played_at >= self.since)
        if self.until is not None:
            conditions.append(games.c.played_at < self.until)
        return conditions


def setup_key(setup: Setup) -> str:
    key = f"{setup.size} {setup.rules.name} {setup.boards}"
    return key if setup.difficulty is None else f"{key} {setup.difficulty}"


@lru_cache(maxsize=4096)
def setup_of(key: str) -> Setup:
    size, rules, boards, *difficulty = key.split()
    return Setup.choose(size, rules, boards, *map(int, difficulty))


def source_of(record: Record, result: Result | None) -> Source:
    # What happens after the result, such as a bot playing on from a take-back, changes nothing.
    if not _PRACTICE.isdisjoint(result.marks if result else (one.kind for one in record.events)):
        return "practice"
    return "imported" if record.origin else "played"

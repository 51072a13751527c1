"""A game as it is kept: rules, layout and timed events. Every state follows from these."""

from dataclasses import dataclass, field
from typing import Literal

from minewise.engine.game import Action
from minewise.engine.grid import Cell
from minewise.engine.layout import Layout
from minewise.engine.setup import Setup

EventKind = Action | Literal["note", "pause", "resume", "undo", "hint", "odds", "rescue"]
"""A move, or something else that happened in the sitting. A note is a question mark, and a rescue
follows a guess for which a fair board was drawn again."""

Mark = Literal["known-layout", "pause", "undo", "hint", "odds"]
"""A reason that a game sets no record."""


@dataclass(frozen=True, slots=True)
class Event:
    kind: EventKind
    ms: int
    """On the game's clock, which starts at the first opened cell and stands during a pause."""
    cell: Cell | None = None
    key: str | None = None
    """The sender's name for a move, so that one sent twice is played once."""


@dataclass
class Record:
    id: str
    setup: Setup
    layout: Layout | None = None
    """None until the mines are laid. Of a fair game, the latest, which fits every move."""
    seed: int | None = None
    """A seed that the player chose, needed until the mines are laid."""
    known_layout: bool = False
    """Whether the player could have known where the mines are."""
    events: list[Event] = field(default_factory=list)


@dataclass(frozen=True)
class Result:
    """How a game first ended. Playing on after a loss does not change it."""

    won: bool
    elapsed_ms: int
    errors: int
    marks: tuple[Mark, ...]

"""A game as a person plays it: timed, with pauses, notes and take-backs."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import Literal, Self

from minewise.days import Daily
from minewise.engine import (
    Action,
    Cell,
    Event,
    Layout,
    Mark,
    Playback,
    Record,
    Result,
    Rules,
    Setup,
)
from minewise.engine.record import MOST_EVENTS
from minewise.engine.size import check_sides
from minewise.errors import MinewiseError
from minewise.library import Game
from minewise.session.clock import Clock
from minewise.session.question import Question
from minewise.session.search import Search

LONGEST_SIDE = 100


class Sitting:
    """Everything that happens is added to `record`, from which a sitting can be rebuilt.

    The `ms` arguments are a front end's own stamp, taken at the moment of the input. Without
    one, the sitting reads its own clock.
    """

    def __init__(self, record: Record, clock: Clock | None = None) -> None:
        self.record = record
        self.daily = Daily.of(record.id)
        self.is_sealed = False
        """Whether its board is a secret even once it is over."""
        self.game = self._deal()
        record.layout = self.game.layout
        self.paused = False
        self.result: Result | None = None
        self.marks: list[Mark] = ["imported"] if record.origin else []
        if record.known_layout:
            self._mark("known-layout")
        self._notes: set[Cell] = set()
        self._keys: set[str] = set()
        self._clock = clock or Clock()
        for event, following in zip_longest(record.events, record.events[1:]):
            if following and following.kind == "undo":
                self._recall_loss(event)
            else:
                self._apply(event)
        self._clock.set(self.last_event_ms, running=False)
        self._take_up()

    @classmethod
    def new(cls, setup: Setup, seed: int | None = None, *, mines_shown: bool = False) -> Self:
        check_sides(setup.size.width, setup.size.height, LONGEST_SIDE)
        # A chosen seed can be played twice, so its layout counts as known.
        return cls(
            Record(_new_id(), setup, seed=seed, known_layout=mines_shown or seed is not None)
        )

    @classmethod
    def on_layout(cls, layout: Layout, rules: str | Rules, clock: Clock | None = None) -> Self:
        check_sides(layout.width, layout.height, LONGEST_SIDE)
        setup = Setup.choose(layout.size, rules)
        return cls(Record(_new_id(), setup, layout, known_layout=True), clock)

    @classmethod
    def from_moment(cls, record: Record, moves: int) -> Self:
        """A practice game, as another stood after its first `moves` clicks."""
        playback = Playback(record)
        layout = playback.layout
        check_sides(layout.width, layout.height, LONGEST_SIDE)
        steps = list(islice(playback, moves))
        if len(steps) < moves:
            raise MinewiseError("no-such-move", value=moves, most=len(steps))
        if playback.result:
            raise MinewiseError("moment-is-over")
        sitting = cls(Record(_new_id(), record.setup, layout, known_layout=True))
        for step in steps:
            sitting._add(Event(step.action, step.ms, step.cell))
        sitting._add(Event("practice", sitting.last_event_ms))
        sitting._clock.set(sitting.last_event_ms, running=sitting.running)
        return sitting

    @property
    def running(self) -> bool:
        return self.game.status == "playing" and not self.paused and not self.is_recording

    @property
    def is_recording(self) -> bool:
        """Whether its moves came from a file. An imported board alone is there to be played."""
        return self.record.origin is not None and self.record.origin.format != "board"

    @property
    def is_finished(self) -> bool:
        """A recording is, even if it stops short of a win or a loss."""
        return self.game.over or self.is_recording

    @property
    def elapsed_ms(self) -> int:
        return self._clock.ms

    @property
    def last_event_ms(self) -> int:
        return self.record.events[-1].ms if self.record.events else 0

    @property
    def notes(self) -> list[Cell]:
        """The hidden cells that bear a question mark."""
        return sorted(cell for cell in self._notes if self.game.look(*cell).state == "hidden")

    @property
    def start(self) -> Cell | None:
        """The safe cell to begin from, while that is still to do on a layout that names one."""
        layout = self.game.layout
        return layout.start if layout and self.game.status == "ready" else None

    def shown(self) -> tuple[Sequence[str], Sequence[str]]:
        """The rows of the position, and of the looks, that the player may see."""
        return self.game.position.rows, self.game.looks

    def play(
        self,
        action: Action,
        cell: Cell,
        *,
        ms: int | None = None,
        key: str | None = None,
        question_marks: bool = False,
        found: Layout | None = None,
        by_bot: bool = False,
    ) -> None:
        """Make a move, resuming first if need be.

        With `question_marks`, flagging goes round three steps: flag, question mark, nothing.
        `found` is the result of the move's `search`.
        """
        state = self.game.look(*cell).state  # Refuses a cell off the board before any change.
        if self.game.over or key in self._keys:
            return
        self.refuse_if_recording()
        if len(self.record.events) >= MOST_EVENTS:
            raise MinewiseError("too-many-moves", most=MOST_EVENTS)
        if self.daily and self.start and action == "open":
            cell = self.start  # The only try must not be lost to the first click.
        self.resume()
        if found and self.search(action, cell):
            self.game.lay(found)
        ms = self._stamp(ms)
        if by_bot:
            self._add(Event("bot", ms))
        cycling = question_marks and action == "flag" and not self.game.rules.claims
        if cycling and state == "hidden" and cell in self._notes:
            self._add(Event("note", ms, cell, key))
            return
        self._add(Event(action, ms, cell, key))
        if self.game.was_rescued:
            self._add(Event("rescue", ms, cell))
        if cycling and state == "flag":
            self._add(Event("note", ms, cell))

    def search(self, action: Action, cell: Cell) -> Search | None:
        """The search for a board that this move would set off. It can be slow, so a front end
        runs it where it holds up nothing, and hands what it finds to `play`."""
        is_first = action == "open" and self.game.look(*cell).state == "hidden"
        if is_first and self.game.layout is None and self.record.setup.needs_no_guess:
            return Search(self.record.setup, self.record.seed, cell)
        return None

    def consult(self, kind: Literal["hint", "odds"]) -> Question:
        """Note a request for help. Before the first move, help gives nothing away."""
        if self.game.over:
            raise MinewiseError("game-is-over")
        self.refuse_if_recording()
        self.resume()
        if self.running and (kind == "hint" or kind not in self.marks):
            self._add(Event(kind, self._stamp(None)))
        return self.question()

    def question(self) -> Question:
        """The game as it stands, for help that is noted in some other way."""
        return Question(self.game.position, self.record.setup, self.start, self.game.layout is None)

    def finished_record(self) -> Record:
        """What a review or a replay is made from. Either would give away a game in play."""
        if not self.is_finished:
            raise MinewiseError("game-in-play")
        return replace(self.record, events=list(self.record.events))

    def pause(self, ms: int | None = None) -> None:
        if self.running:
            self._add(Event("pause", self._stamp(ms)))

    def resume(self) -> None:
        if self.paused:
            self._add(Event("resume", self.last_event_ms))

    def take_back(self, key: str | None = None) -> None:
        """Undo the losing move and play on, as practice. The loss stays the result."""
        if key not in self._keys:
            self.refuse_if_recording()
            self.game.take_back()
            self._add(Event("undo", self.last_event_ms, key=key))

    def has_seen(self, key: str | None) -> bool:
        return key in self._keys

    def refuse_if_recording(self) -> None:
        if self.is_recording:
            raise MinewiseError("game-is-imported")

    def _deal(self) -> Game:
        return Game.dealt(self.record.setup, self.record.seed, self.record.layout)

    def _take_up(self) -> None:
        if self.running:  # Whatever was timing this game has stopped, and that is a pause.
            self._add(Event("pause", self.last_event_ms))

    def _stamp(self, ms: int | None) -> int:
        if not self.running:
            return self.last_event_ms
        if ms is None:
            return self._clock.ms
        ms = max(ms, self.last_event_ms)
        self._clock.set(ms, running=True)
        return ms

    def _add(self, event: Event) -> None:
        self._apply(event)
        self.record.events.append(event)
        self.record.layout = self.game.layout
        if self._clock.running != self.running:
            self._clock.set(event.ms, running=self.running)

    def _apply(self, event: Event) -> None:
        match event.kind, event.cell:
            case "pause", _:
                self.paused = True
                self._mark("pause")
            case "resume", _:
                self.paused = False
            case "undo", _:
                self._mark("undo")
            case ("hint" | "odds" | "practice" | "bot") as kind, _:
                self._mark(kind)
            case "rescue", _ if not self.game.was_rescued:  # Replayed, it needed no redraw.
                self.game.rescued.append(len(self.game.moves) - 1)
            case "note", (row, column):
                self._notes ^= {(row, column)}
            case ("open" | "flag" | "chord") as action, (row, column):
                self.game.play(action, row, column)
                if action == "flag":
                    self._notes.discard((row, column))
        if event.key is not None:
            self._keys.add(event.key)
        if (self.game.over or event.kind == "quit") and self.result is None:
            won = self.game.status == "won"
            self.result = Result(won, event.ms, self.game.errors, tuple(self.marks))

    def _recall_loss(self, event: Event) -> None:
        """A move that was taken back is not played again: a fair board may since have moved."""
        if event.key is not None:
            self._keys.add(event.key)
        self.result = self.result or Result(False, event.ms, self.game.errors, tuple(self.marks))

    def _mark(self, mark: Mark) -> None:
        if mark not in self.marks:
            self.marks.append(mark)


def _new_id() -> str:
    return secrets.token_hex(8)

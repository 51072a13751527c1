"""The lines of an archive, and converting a game to and from its line. See docs/importing.md."""

from dataclasses import asdict, replace
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from minewise.app.archive.training import ArchivedTraining, GameId, Moment
from minewise.engine import Event, EventKind, Layout, Origin, Pointer, Record, Result, Setup
from minewise.engine.grid import check_cell
from minewise.engine.record import PointerKind
from minewise.engine.size import check_sides
from minewise.errors import MinewiseError
from minewise.session.sitting import MAX_PLAYABLE_SIDE, Sitting
from minewise.store.games import FullDates

Ms = Annotated[int, Field(ge=-(10**13), le=10**13)]
Pixel = Annotated[int, Field(ge=-(2**31), le=2**31)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class _Origin(_Strict):
    format: str
    version: str
    program: str
    player: str
    raw_player: str = Field(pattern=r"^([0-9a-f]{2})*$")
    played_at: int | None
    mode: int | None = Field(default=None, ge=0, lt=2**16)

    @classmethod
    def of(cls, origin: Origin) -> Self:
        return cls.model_validate(asdict(origin) | {"raw_player": origin.raw_player.hex()})


class ArchivedGame(_Strict):
    id: GameId
    created_at: Moment
    begun_at: Moment | None = Field(default=None, exclude_if=lambda at: at is None)
    played_at: Moment | None = Field(default=None, exclude_if=lambda at: at is None)
    ended_at: Moment | None
    size: str
    rules: str
    boards: str
    difficulty: int | None
    bbbv_range: str | None = Field(default=None, exclude_if=lambda wanted: wanted is None)
    seed: str | None = Field(pattern=r"^-?[0-9]{1,4300}$")
    board: str | None
    made_by: str | None
    known_layout: bool
    origin: _Origin | None
    events: list[tuple[EventKind, Annotated[Ms, Field(ge=0)], tuple[int, int] | None, str | None]]
    cell_px: int = Field(ge=1, le=2**15)
    track: list[tuple[Ms, PointerKind, Pixel, Pixel]]
    mine: bool | None = Field(default=None, exclude_if=lambda mine: mine is None)

    @classmethod
    def of(cls, record: Record, dates: FullDates, mine: bool | None = None) -> Self:
        """Return the archive's form of a stored game."""
        setup, layout, origin = record.setup, record.layout, record.origin
        return cls.model_construct(
            id=record.id,
            created_at=dates.created_at,
            begun_at=dates.begun_at,
            played_at=dates.played_at,
            ended_at=dates.ended_at,
            size=str(setup.size),
            rules=setup.rules.name,
            boards=setup.boards,
            difficulty=setup.difficulty,
            bbbv_range=str(setup.bbbv_range) if setup.bbbv_range else None,
            seed=None if record.seed is None else str(record.seed),
            board=layout.id if layout else None,
            made_by=layout.made_by if layout else None,
            known_layout=record.known_layout,
            origin=_Origin.of(origin) if origin else None,
            events=[(event.kind, event.ms, event.cell, event.key) for event in record.events],
            cell_px=record.cell_px,
            track=record.track,
            mine=mine,
        )

    @property
    def dates(self) -> FullDates:
        # A server makes an import of a finished game, which would then have no beginning.
        is_unknown = self.begun_at is None and self.origin is None
        begun_at = self.created_at if is_unknown else self.begun_at
        return FullDates(self.created_at, self.ended_at, begun_at, self.played_at)

    def replayed(self) -> tuple[Record, Result | None]:
        """Return the game's record and result. Raises `MinewiseError` if it cannot be played."""
        record = self._record()
        size, layout = record.setup.size, record.layout
        check_sides(size.width, size.height, MAX_PLAYABLE_SIDE)
        for event in record.events:
            if event.cell:
                check_cell(*event.cell, size.width, size.height)
        if layout and size not in (layout.size, replace(layout.size, mines=None)):
            raise MinewiseError("archived-board", size=str(size))
        sitting = Sitting(replace(record, events=list(record.events)))  # It would add a pause.
        if layout is None and sitting.game.status != "ready":
            raise MinewiseError("archived-board", size=str(size))
        return record, sitting.result

    def _record(self) -> Record:
        layout = origin = None
        if self.board is not None:
            layout = replace(Layout.from_id(self.board), made_by=self.made_by)
        if self.origin:
            raw_player = bytes.fromhex(self.origin.raw_player)
            origin = replace(Origin(**dict(self.origin)), raw_player=raw_player)
        return Record(
            id=self.id,
            setup=Setup.choose(
                self.size, self.rules, self.boards, self.difficulty, self.bbbv_range
            ),
            layout=layout,
            seed=None if self.seed is None else int(self.seed),
            known_layout=self.known_layout,
            events=[Event(*event) for event in self.events],
            track=[Pointer(*pointer) for pointer in self.track],
            cell_px=self.cell_px,
            origin=origin,
        )


class Line(_Strict):
    """Every line after the first has one of these."""

    game: ArchivedGame | None = None
    training: ArchivedTraining | None = None
    settings: dict[str, JsonValue] | None = None
    sha256: str | None = None

"""History and statistics in the shape that the command line and the API both give them."""

from dataclasses import dataclass
from typing import Literal, Self, cast, get_args

from minewise.engine import Mark, Rules, Setup, Size
from minewise.engine.setup import BOARDS
from minewise.errors import one_of
from minewise.store import Best, Entry, Filter, Streak, Summary, Totals
from minewise.store.shelves import SOURCES, Source, Status


def choose_filter(
    source: str | None = None,
    size: str | None = None,
    rules: str | None = None,
    boards: str | None = None,
    difficulty: int | None = None,
    status: str | None = None,
    flagless: bool = False,
    since: int | None = None,
    until: int | None = None,
) -> Filter:
    """Check what was asked for: a misspelt name must not pass for an empty history."""
    if source is not None:
        source = one_of(source, SOURCES, "unknown-source")
    if status is not None:
        status = one_of(status, get_args(Status), "unknown-status")
    if difficulty is not None:
        Setup.choose(rules="survey", difficulty=difficulty)
    return Filter(
        source=cast(Source | None, source),
        size=None if size is None else str(Size.parse(size)),
        rules=None if rules is None else Rules.named(rules).name,
        boards=None if boards is None else one_of(boards, BOARDS, "unknown-boards"),
        difficulty=difficulty,
        status=cast(Status | None, status),
        flagless=flagless,
        since=since,
        until=until,
    )


@dataclass(frozen=True)
class SetupReport:
    size: str
    rules: str
    boards: str
    difficulty: int | None

    @classmethod
    def of(cls, setup: Setup) -> Self:
        return cls(str(setup.size), setup.rules.name, setup.boards, setup.difficulty)


@dataclass(frozen=True)
class GameReport:
    """A game's figures are null while it is in play, and until they have been worked out."""

    id: str
    status: Literal["ready", "playing", "won", "lost"]
    source: Source
    played_at: int
    size: str
    rules: str
    boards: str
    difficulty: int | None
    seconds: float | None
    errors: int | None
    marks: tuple[Mark, ...]
    player: str | None
    board: str | None
    bbbv: int | None
    bbbv_solved: int | None
    bbbv_per_second: float | None
    left: int | None
    right: int | None
    chord: int | None
    ioe: float | None
    correctness: float | None
    flagless: bool
    mistakes: int | None
    cause: Literal["mistake", "luck"] | None

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(
            id=entry.id,
            status=entry.status,
            source=entry.source,
            played_at=entry.played_at,
            seconds=_seconds(entry.elapsed_ms),
            errors=entry.errors,
            marks=entry.marks,
            player=entry.player,
            board=entry.board,
            **vars(SetupReport.of(entry.setup)),
            **{name.removesuffix("_clicks"): value for name, value in vars(entry.figures).items()},
        )


@dataclass(frozen=True)
class TotalsReport:
    """Of finished games. The means are of wins on a board that the player did not know."""

    games: int
    wins: int
    losses: int
    win_rate: float | None
    lost_to_mistake: int
    lost_to_luck: int
    mistakes: int
    seconds: float
    mean_seconds: float | None
    mean_bbbv_per_second: float | None


@dataclass(frozen=True)
class MonthReport(TotalsReport):
    month: str


@dataclass(frozen=True)
class StreakReport(TotalsReport):
    streak: int | None
    longest_streak: int | None


@dataclass(frozen=True)
class RecordReport:
    game: str
    seconds: float
    errors: int
    bbbv_per_second: float | None
    ended_at: int

    @classmethod
    def of(cls, best: Best) -> Self:
        seconds = best.elapsed_ms / 1000
        return cls(best.game_id, seconds, best.errors, best.bbbv_per_second, best.ended_at)


@dataclass(frozen=True)
class LevelReport(StreakReport, SetupReport):
    records: dict[str, RecordReport | None]


@dataclass(frozen=True)
class StatsReport(StreakReport):
    levels: list[LevelReport]
    months: list[MonthReport]


def stats_report(summary: Summary) -> StatsReport:
    levels = [
        LevelReport(
            **vars(SetupReport.of(level.setup)),
            **vars(_with_streak(level.totals, level.streak)),
            records={
                name: RecordReport.of(best) if best else None
                for name, best in level.records.items()
            },
        )
        for level in summary.levels
    ]
    months = [MonthReport(**vars(_totals(sums)), month=key) for key, sums in summary.months.items()]
    overall = _with_streak(summary.totals, summary.streak)
    return StatsReport(**vars(overall), levels=levels, months=months)


def _with_streak(totals: Totals, streak: Streak | None) -> StreakReport:
    latest, longest = streak or (None, None)
    return StreakReport(**vars(_totals(totals)), streak=latest, longest_streak=longest)


def _totals(totals: Totals) -> TotalsReport:
    return TotalsReport(
        games=totals.games,
        wins=totals.wins,
        losses=totals.losses,
        win_rate=totals.win_rate,
        lost_to_mistake=totals.lost_to_mistake,
        lost_to_luck=totals.lost_to_luck,
        mistakes=totals.mistakes,
        seconds=totals.elapsed_ms / 1000,
        mean_seconds=_seconds(totals.mean_ms),
        mean_bbbv_per_second=totals.bbbv_per_second,
    )


def _seconds(ms: int | None) -> float | None:
    return None if ms is None else ms / 1000

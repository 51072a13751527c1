"""The routes of the daily boards."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Literal

from pydantic import BaseModel, Field

from minewise.days import LEVELS, Daily
from minewise.engine import Mark
from minewise.session.daily import standing
from minewise.store import Entry
from minewise.store.dailies import Dailies
from minewise.web.routing import api_router
from minewise.web.schemas import GameView
from minewise.web.visit import Visiting

Level = Literal["beginner", "intermediate", "expert"]

router = api_router("/daily")


class TryView(BaseModel):
    level: str
    status: Literal["ready", "playing", "won", "lost", "spent"] = Field(
        description="It is `spent` if the player has deleted it with their data."
    )
    game: str | None = None
    elapsed_ms: int | None = None
    marks: tuple[Mark, ...] = ()


class DayView(BaseModel):
    day: date
    ends_in_ms: int
    streak: int = Field(description="Days in a row with a daily board won.")
    tries: list[TryView]


@router.get("")
def get_day(visit: Visiting) -> DayView:
    scope = visit.store.scope
    day, tries, streak = standing(visit.store)

    def view(level: str, entry: Entry | None) -> TryView:
        if entry is None:
            is_spent = Dailies(scope).is_spent(Daily(day, level))
            return TryView(level=level, status="spent" if is_spent else "ready")
        facts = {name: getattr(entry, name) for name in ("status", "elapsed_ms", "marks")}
        return TryView(level=level, game=entry.id, **facts)

    midnight = datetime.combine(day + timedelta(1), time(), UTC if visit.is_hosted else None)
    return DayView(
        day=day,
        ends_in_ms=round(1000 * midnight.timestamp()) - scope.database.now_ms(),
        streak=streak,
        tries=[view(level, tries.get(level)) for level in LEVELS],
    )


@router.post("/{level}")
def play_daily(level: Level, visit: Visiting) -> GameView:
    """Today's one try at this level: dealt by the first call, and the same game after that."""
    with visit.games.look_at(visit.daily(level)) as sitting:
        return GameView.of(sitting, sitting.elapsed_ms)

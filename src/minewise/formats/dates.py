"""When a game was played, in Unix milliseconds. A wrong date is dropped: the game is still good."""

from datetime import datetime

_YEARS = range(1990, 2100)
_UNIX_MS = range(631_152_000_000, 4_102_444_800_000)  # The same years.


def from_unix(ms: int) -> int | None:
    return ms if ms in _UNIX_MS else None


def from_clock(year: int, month: int, day: int, hour: int, minute: int, second: int) -> int | None:
    """A time with no zone is taken as local: most people import their own games."""
    try:
        return _from_moment(datetime(year, month, day, hour, minute, second))
    except ValueError:
        return None


def from_iso(text: str) -> int | None:
    try:
        return _from_moment(datetime.fromisoformat(text))
    except ValueError:
        return None


def _from_moment(moment: datetime) -> int | None:
    return round(1000 * moment.timestamp()) if moment.year in _YEARS else None

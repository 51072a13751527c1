"""What a simulation is to play. A game depends only on this and on its own number."""

import secrets
from dataclasses import dataclass
from numbers import Real

from minewise.bot import EFFORTS
from minewise.engine import Setup
from minewise.errors import MinewiseError, one_of, quoted, whole_number
from minewise.simulation.loading import Bot, packed

DEFAULT_GAMES = 1000
DEFAULT_TIMEOUT = 20.0

_MOST_GAMES = 10**12
_LONGEST_TIMEOUT = 86_400


@dataclass(frozen=True)
class Job:
    setup: Setup
    games: int
    seed: int
    """Game number k, from 0, is dealt with this seed plus k."""
    effort: str
    bot: str | bytes | None
    """The user's: its name, or the function pickled. Only a worker process ever loads it."""
    timeout: float
    """The seconds that the user's bot may take to load, and for each move."""

    @classmethod
    def choose(
        cls,
        setup: Setup,
        games: int = DEFAULT_GAMES,
        seed: int | None = None,
        effort: str = "default",
        bot: str | Bot | None = None,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> "Job":
        """Check the choices, and draw a seed if there is none."""
        if not (isinstance(timeout, Real | float) and 0 < timeout <= _LONGEST_TIMEOUT):
            raise MinewiseError("timeout-range", value=quoted(timeout), most=_LONGEST_TIMEOUT)
        return cls(
            setup,
            counted(games, "games", _MOST_GAMES),
            secrets.randbits(48) if seed is None else whole_number(seed, "seed"),
            one_of(effort, EFFORTS, "unknown-effort"),
            None if bot is None else packed(bot),
            float(timeout),
        )


def counted(value: int, name: str, most: int) -> int:
    value = whole_number(value, name)
    if not 1 <= value <= most:
        raise MinewiseError("count-range", name=name, value=quoted(value), most=most)
    return value

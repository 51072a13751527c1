"""The public `Game`: the engine's game, joined to a source of fresh boards."""

import secrets
from typing import Self

from minewise import engine


class Game(engine.Game):
    """A game on a given layout, or with `Game.new` on a fresh one."""

    @classmethod
    def new(
        cls,
        size: str | engine.Size | None = None,
        *,
        rules: str | engine.Rules = "modern",
        boards: str = "random",
        difficulty: int | None = None,
        seed: int | None = None,
    ) -> Self:
        """Deal a game. One seed and one first move give one board, on every machine."""
        setup = engine.Setup.choose(size, rules, boards, difficulty)
        return cls.dealt(setup, seed)

    @classmethod
    def dealt(cls, setup: engine.Setup, seed: int | None = None) -> Self:
        """Deal a game from choices that are already checked."""
        return cls(engine.deal(setup, secrets.randbits(64) if seed is None else seed), setup.rules)

"""Seeded random numbers that are the same on every machine and Python version."""

_RANGE = 1 << 64
_MASK = _RANGE - 1


class Chance:
    """The SplitMix64 generator. Python's `random` does not promise stable sampling."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def word(self) -> int:
        """The next 64 bits."""
        self._state = z = (self._state + 0x9E3779B97F4A7C15) & _MASK
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        z = (z ^ z >> 27) * 0x94D049BB133111EB & _MASK
        return z ^ z >> 31

    def below(self, limit: int) -> int:
        # The words past the last whole multiple of `limit` would favour small results.
        usable = _RANGE - _RANGE % limit
        while (word := self.word()) >= usable:
            pass
        return word % limit

    def subset(self, total: int, chosen: int) -> bytearray:
        """A 0/1 mask with `chosen` ones, each such mask equally likely (Floyd's method)."""
        mask = bytearray(total)
        for last in range(total - chosen, total):
            pick = self.below(last + 1)
            mask[last if mask[pick] else pick] = 1
        return mask

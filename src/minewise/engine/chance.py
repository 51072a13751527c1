"""Seeded random numbers that are the same on every machine and Python version."""

_MASK = 0xFFFFFFFFFFFFFFFF
_STEP = 0x9E3779B97F4A7C15
_FIRST_MIX = 0xBF58476D1CE4E5B9
_SECOND_MIX = 0x94D049BB133111EB


class Chance:
    """The SplitMix64 generator. Python's `random` does not promise stable sampling."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def word(self) -> int:
        """The next 64 bits."""
        self._state = (self._state + _STEP) & _MASK
        z = self._state
        z = (z ^ z >> 30) * _FIRST_MIX & _MASK
        z = (z ^ z >> 27) * _SECOND_MIX & _MASK
        return z ^ z >> 31

    def below(self, limit: int) -> int:
        while True:
            word = self.word()
            result = word % limit
            # The words past the last whole multiple of `limit` would favour small results.
            if word - result <= _MASK - (limit - 1):
                return result

    def fraction(self) -> float:
        """From 0 up to, but not including, 1."""
        return (self.word() >> 11) / 9007199254740992.0

    def subset(self, total: int, chosen: int) -> bytearray:
        """A 0/1 mask with `chosen` ones, each such mask equally likely (Floyd's method)."""
        mask = bytearray(total)
        for last in range(total - chosen, total):
            pick = self.below(last + 1)
            mask[last if mask[pick] else pick] = 1
        return mask

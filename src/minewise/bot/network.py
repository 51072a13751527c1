"""A small fitted network: the chance of winning a position, and which cells are worth a look.

Each cell's row passes through one layer. The sums and the maxima of the results, with the
position's summary, pass through two more. A straight path from the sums to the answer, which is a
logarithm, lets the risks of a large board add up as they do on a small one.
"""

from collections.abc import Iterator

from minewise.bot.features import Features
from minewise.bot.shapes import ROW, SUMMARY, TOTALS, WIDTH
from minewise.solver.arithmetic import exp
from minewise.solver.memory import Memory


class Layer:
    """`WIDTH` weighted sums, each cut off at zero."""

    def __init__(self, inputs: int, numbers: Iterator[float]) -> None:
        self._memory = memory = Memory()
        self._inputs = inputs
        self._weights = memory.doubles((inputs + 1) * WIDTH)  # The biases come last.
        self.out = memory.doubles(WIDTH)
        for at in range((self._inputs + 1) * WIDTH):
            self._weights[at] = next(numbers)

    def apply(self, source: "memoryview[float]", first: int) -> None:
        weights, out, width = self._weights, self.out, WIDTH
        for unit in range(width):
            out[unit] = weights[self._inputs * width + unit]
        for fourth in range(self._inputs >> 2):  # Four at a time is twice as fast.
            at, row = first + 4 * fourth, 4 * fourth * width
            a, b, c, d = source[at], source[at + 1], source[at + 2], source[at + 3]
            for unit in range(width):
                ab = a * weights[row + unit] + b * weights[row + width + unit]
                cd = c * weights[row + 2 * width + unit] + d * weights[row + 3 * width + unit]
                out[unit] += ab + cd
        for unit in range(width):
            out[unit] = max(out[unit], 0.0)


class Network:
    def __init__(self, features: Features, numbers: Iterator[float]) -> None:
        self._features = features
        self._memory = memory = Memory()
        self._cell = Layer(ROW, numbers)
        self._first = Layer(2 * WIDTH + SUMMARY, numbers)
        self._second = Layer(WIDTH, numbers)
        self._answer = memory.doubles(2 * WIDTH + TOTALS + 1)
        for at in range(2 * WIDTH + TOTALS + 1):
            self._answer[at] = next(numbers)
        self._rank = Layer(ROW, numbers)
        self._promise = memory.doubles(WIDTH)
        for at in range(WIDTH):
            self._promise[at] = next(numbers)
        self._pooled = memory.doubles(2 * WIDTH + SUMMARY)

    def win_chance(self) -> float:
        """Of the position that the features describe."""
        features, pooled, answer, width = self._features, self._pooled, self._answer, WIDTH
        out = self._cell.out
        for unit in range(2 * width):
            pooled[unit] = 0.0
        for at in range(features.count):
            self._cell.apply(features.rows, ROW * at)
            for unit in range(width):
                pooled[unit] += out[unit]
                pooled[width + unit] = max(pooled[width + unit], out[unit])
        logs = answer[2 * width + TOTALS]
        for unit in range(width):
            logs += answer[width + unit] * pooled[unit]
            pooled[unit] = pooled[unit] / (1.0 + 0.25 * pooled[unit])
        for at in range(SUMMARY):
            figure = features.summary[at]
            if at < TOTALS:
                logs += answer[2 * width + at] * figure
                figure = figure / (1.0 + 0.25 * figure)
            pooled[2 * width + at] = figure
        self._first.apply(pooled, 0)
        self._second.apply(self._first.out, 0)
        for unit in range(width):
            logs += answer[unit] * self._second.out[unit]
        return exp(min(logs, 0.0))

    def promise(self, at: int) -> float:
        """How good a guess a row's cell looks, before looking ahead. Only differences count."""
        self._rank.apply(self._features.rows, ROW * at)
        total = -0.5 * self._features.rows[ROW * at]  # Less the risk.
        for unit in range(WIDTH):
            total += self._promise[unit] * self._rank.out[unit]
        return total

"""The network of `minewise.bot.network` in PyTorch, and how it is fitted to examples."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag, linear

from minewise.bot.constants import ROW, SUMMARY, TOTALS, WIDTH
from training.examples import POLICY_GUESSES, SAMPLE_LAMBDA, Examples
from training.soap import Soap

# The network's parts, in the order of the weights file. A layer's last row holds its biases.
SHAPES = {
    "cell": (ROW + 1, WIDTH),
    "first": (2 * WIDTH + SUMMARY + 1, WIDTH),
    "second": (WIDTH + 1, WIDTH),
    "value": (1, 2 * WIDTH + TOTALS + 1),
    "rank": (ROW + 1, WIDTH),
    "policy": (1, WIDTH),
}
_BATCH = 512
# The policy's softmax temperature. It learns to tell apart guesses whose chances differ by about
# this share.
_TEMPERATURE = 0.012

Weights = dict[str, Tensor]


def untrained() -> Weights:
    """Return starting weights.

    They value every position as won, so the bot takes the safest guess.
    """
    weights = {name: torch.randn(shape) / math.sqrt(shape[0]) for name, shape in SHAPES.items()}
    weights["cell"] *= 0.5
    return weights | {name: torch.zeros(SHAPES[name]) for name in ("value", "policy")}


def from_numbers(numbers: list[float]) -> Weights:
    """Return the weights as tensors, given the numbers of a weights file."""
    parts = torch.tensor(numbers).split([math.prod(shape) for shape in SHAPES.values()])
    return {name: part.reshape(SHAPES[name]) for name, part in zip(SHAPES, parts, strict=True)}


def as_text(weights: Weights) -> str:
    """Return the text of a weights file."""
    lines = ["# The network's weights, as fitted by `python -m training`."]
    for name in SHAPES:
        lines.append(f"# {name}")
        lines += [" ".join(f"{number:.5g}" for number in row) for row in weights[name].tolist()]
    return "\n".join(lines) + "\n"


class Round:
    """One round's examples as tensors, with the network's latest estimate of each."""

    def __init__(self, examples: Examples) -> None:
        self._rows = torch.frombuffer(examples.rows, dtype=torch.float16).reshape(-1, ROW)
        summaries = torch.frombuffer(examples.summaries, dtype=torch.float64)
        self._summaries = summaries.reshape(-1, SUMMARY).float()
        self._counts = torch.tensor(np.array(examples.counts), dtype=torch.int64)
        self._starts = self._counts.cumsum(0) - self._counts
        columns = torch.tensor(np.array(examples.targets)).reshape(-1, 3).T
        self._base, self._factor, self._lambda = columns
        # A target that rests on one sample of many cells is the noisiest, so it counts for less.
        self.loss_weights = torch.where(self._lambda == SAMPLE_LAMBDA, 0.3, self._lambda.sign())
        self.estimates = self.targets = torch.zeros(len(self._base))

    def batches(self) -> list[Tensor]:
        """Return the examples' indices, dealt at random into batches."""
        return list(torch.randperm(len(self._counts)).split(_BATCH))

    def inputs(self, indices: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Return these examples' rows end to end, where each one's begin, and their summaries."""
        counts = self._counts[indices]
        offsets = counts.cumsum(0) - counts
        shifts = (self._starts[indices] - offsets).repeat_interleave(counts)
        rows = self._rows.index_select(0, shifts + torch.arange(len(shifts)))
        return rows.float(), offsets, self._summaries[indices]

    def update_targets(self) -> None:
        """Compute the TD(lambda) targets.

        Each iteration carries results one example further back.
        """
        values = self.estimates
        for _ in range(30):
            self.targets = self._base + self._factor * values.roll(-1)
            values = self.estimates + self._lambda * (self.targets - self.estimates)


def fit_value(weights: Weights, rounds: Sequence[Round], passes: int, rate: float) -> float:
    """Fit the value head in place, and return the root mean square of the remaining errors."""
    # The skip connection's weights multiply sums over every cell, so they need a smaller learning
    # rate.
    rate_scale = torch.ones(SHAPES["value"])
    rate_scale[0, WIDTH : 2 * WIDTH] = 0.02
    fitted = {name: weights[name] for name in ("cell", "first", "second")}
    fitted["value"] = weights["value"] / rate_scale

    def estimate(one: Round, indices: Tensor) -> Tensor:
        logs = _log_chance(fitted | {"value": fitted["value"] * rate_scale}, *one.inputs(indices))
        one.estimates[indices] = logs.detach().clamp(max=0).exp()
        return logs

    def shuffled() -> list[tuple[Round, Tensor]]:
        batches = [(one, indices) for one in rounds for indices in one.batches()]
        return [batches[at] for at in torch.randperm(len(batches)).tolist()]

    batches = shuffled()
    with torch.no_grad():
        for batch in batches:
            estimate(*batch)
    optimizer = Soap(fitted.values(), rate, passes * len(batches))
    for _ in range(passes):
        for one in rounds:
            one.update_targets()
        for one, indices in shuffled():
            logs = estimate(one, indices)
            # The Poisson loss has its minimum at the mean, and is sensitive to ratios, which are
            # what decide between guesses.
            means = logs.clamp(max=1).exp() + math.e * (logs - 1).relu()
            losses = means - one.targets[indices] * logs
            optimizer.step((losses * one.loss_weights[indices]).mean())
    weights |= {name: tensor.detach() for name, tensor in fitted.items()}
    weights["value"] = weights["value"] * rate_scale
    last = rounds[-1]
    return float((last.targets - last.estimates)[last.loss_weights == 1].square().mean().sqrt())


def fit_policy(weights: Weights, examples: Examples, steps: int) -> float:
    """Fit the policy head in place.

    Returns its regret: the mean share of the chance of winning that is lost by taking its first
    choice.
    """
    shape = -1, POLICY_GUESSES
    rows = torch.frombuffer(examples.guess_rows, dtype=torch.float32).reshape(*shape, ROW)
    logs = torch.tensor(np.array(examples.guess_chances)).reshape(shape).clamp(min=1e-9).log()
    fitted = [weights["rank"], weights["policy"] / _TEMPERATURE]

    def policy(batch: Tensor) -> Tensor:
        learnt = _layer(batch, fitted[0]) @ fitted[1][0]
        return learnt - 0.5 * batch[..., 0] / _TEMPERATURE

    optimizer = Soap(fitted, 0.01, steps)
    for _ in range(steps):
        chosen = torch.randint(len(rows), (_BATCH,))
        wanted = (logs[chosen] / _TEMPERATURE).softmax(1)
        optimizer.step(-(wanted * policy(rows[chosen]).log_softmax(1)).sum(1).mean())
    weights |= {"rank": fitted[0].detach(), "policy": fitted[1].detach() * _TEMPERATURE}
    first_choices = logs.gather(1, policy(rows).argmax(1, keepdim=True))[:, 0]
    return float((logs.amax(1) - first_choices).mean())


def _layer(inputs: Tensor, weights: Tensor) -> Tensor:
    return linear(inputs, weights[:-1].T, weights[-1]).relu_()


def _log_chance(weights: Weights, rows: Tensor, offsets: Tensor, summary: Tensor) -> Tensor:
    cells, every_row = _layer(rows, weights["cell"]), torch.arange(len(rows))
    sums, maxima = (embedding_bag(every_row, cells, offsets, mode=one) for one in ("sum", "max"))
    totals = summary[:, :TOTALS]
    squashed = [one / (1 + 0.25 * one) for one in (sums, totals)]
    pooled = torch.cat([squashed[0], maxima, squashed[1], summary[:, TOTALS:]], 1)
    hidden = _layer(_layer(pooled, weights["first"]), weights["second"])
    value = weights["value"][0]
    return torch.cat([hidden, sums, totals], 1) @ value[:-1] + value[-1]

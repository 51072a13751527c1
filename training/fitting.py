"""The network of `minewise.bot.network` again, in PyTorch, and fitting it to examples."""

import math
from collections.abc import Iterable, Iterator

import numpy as np
import torch
from torch import Tensor

from minewise.bot.shapes import ROW, SUMMARY, TOTALS, WIDTH
from training.examples import WEIGHED, Examples

# In the order of the weights file. A layer's last row is its biases.
SHAPES = {
    "cell": (ROW + 1, WIDTH),
    "first": (2 * WIDTH + SUMMARY + 1, WIDTH),
    "second": (WIDTH + 1, WIDTH),
    "answer": (1, 2 * WIDTH + TOTALS + 1),
    "rank": (ROW + 1, WIDTH),
    "promise": (1, WIDTH),
}
_BATCH = 256
_TEMPERATURE = 0.012  # Guesses whose chances differ by this share are told well apart.

Weights = dict[str, Tensor]


def untrained() -> Weights:
    """It thinks every position won, so the bot takes the safest guess."""
    weights = {name: torch.randn(shape) / math.sqrt(shape[0]) for name, shape in SHAPES.items()}
    weights["cell"] *= 0.5
    return weights | {name: torch.zeros(SHAPES[name]) for name in ("answer", "promise")}


def from_numbers(numbers: list[float]) -> Weights:
    parts = torch.tensor(numbers).split([math.prod(shape) for shape in SHAPES.values()])
    return {name: part.reshape(SHAPES[name]) for name, part in zip(SHAPES, parts, strict=True)}


def as_text(weights: Weights) -> str:
    lines = ["# The network's weights, as fitted by `python -m training`."]
    for name in SHAPES:
        lines.append(f"# {name}")
        lines += [" ".join(f"{number:.5g}" for number in row) for row in weights[name].tolist()]
    return "\n".join(lines) + "\n"


def fit_chances(weights: Weights, examples: Examples, passes: int, rate: float) -> float:
    """Returns the root mean square of the errors that are left."""
    batches = list(_batches(examples))
    base, factor, trust = torch.tensor(np.array(examples.targets)).reshape(-1, 3).T
    # A step in the straight path is multiplied by every cell, so it has to be a small one.
    pace = torch.ones(SHAPES["answer"])
    pace[0, WIDTH : 2 * WIDTH] = 0.02
    fitted = {name: weights[name] for name in ("cell", "first", "second")}
    fitted["answer"] = weights["answer"] / pace

    def chances(rows: Tensor, present: Tensor, summary: Tensor) -> Tensor:
        return _log_chance(fitted | {"answer": fitted["answer"] * pace}, rows, present, summary)

    estimates = torch.zeros(len(base))
    with torch.no_grad():
        for places, *inputs in batches:
            estimates[places] = chances(*inputs).clamp(max=0).exp()
    descent = _Descent(fitted.values(), rate, passes * len(batches))
    for _ in range(passes):
        targets = _targets(estimates, base, factor, trust)
        for at in torch.randperm(len(batches)).tolist():
            places, *inputs = batches[at]
            logs = chances(*inputs)
            # Poisson's loss: its minimum is at the mean, and it minds ratios, as a guess does.
            losses = logs.clamp(max=1).exp() + logs.relu() * (logs > 1) - targets[places] * logs
            descent.step((losses * (trust[places] > 0)).mean())
            estimates[places] = logs.detach().clamp(max=0).exp()
    weights |= {name: one.detach() for name, one in fitted.items()}
    weights["answer"] = weights["answer"] * pace
    return float((targets - estimates)[trust > 0].square().mean().sqrt())


def fit_ranking(weights: Weights, examples: Examples, steps: int) -> float:
    """Returns the share of the chance of winning that is lost by taking its first choice."""
    rows = torch.frombuffer(examples.guess_rows, dtype=torch.float32).reshape(-1, WEIGHED, ROW)
    logs = torch.tensor(np.array(examples.guess_chances)).reshape(-1, WEIGHED).clamp(min=1e-9).log()
    fitted = [weights["rank"], weights["promise"] / _TEMPERATURE]

    def promise(batch: Tensor) -> Tensor:
        learnt = _layer(batch, fitted[0]) @ fitted[1][0]
        return learnt - 0.5 * batch[..., 0] / _TEMPERATURE

    descent = _Descent(fitted, 0.01, steps)
    for _ in range(steps):
        chosen = torch.randint(len(rows), (_BATCH,))
        wanted = (logs[chosen] / _TEMPERATURE).softmax(1)
        descent.step(-(wanted * promise(rows[chosen]).log_softmax(1)).sum(1).mean())
    weights |= {"rank": fitted[0].detach(), "promise": fitted[1].detach() * _TEMPERATURE}
    first_choices = logs.gather(1, promise(rows).argmax(1, keepdim=True))[:, 0]
    return float((logs.amax(1) - first_choices).mean())


def _layer(inputs: Tensor, weights: Tensor) -> Tensor:
    return torch.nn.functional.linear(inputs, weights[:-1].T, weights[-1]).relu_()


def _log_chance(weights: Weights, rows: Tensor, present: Tensor, summary: Tensor) -> Tensor:
    cells = _layer(rows.float(), weights["cell"]) * present
    sums, totals = cells.sum(1), summary[:, :TOTALS]
    squashed = [one / (1 + 0.25 * one) for one in (sums, totals)]
    pooled = torch.cat([squashed[0], cells.max(1).values, squashed[1], summary[:, TOTALS:]], 1)
    hidden = _layer(_layer(pooled, weights["first"]), weights["second"])
    answer = weights["answer"][0]
    return torch.cat([hidden, sums, totals], 1) @ answer[:-1] + answer[-1]


def _targets(estimates: Tensor, base: Tensor, factor: Tensor, trust: Tensor) -> Tensor:
    """Temporal differences: each pass carries the results one example further back."""
    values = estimates
    for _ in range(30):
        targets = base + factor * values.roll(-1)
        values = estimates + trust * (targets - estimates)
    return targets


def _batches(examples: Examples) -> Iterator[tuple[Tensor, Tensor, Tensor, Tensor]]:
    """Examples with about as many rows go together, so that little padding is needed."""
    rows = torch.frombuffer(examples.rows, dtype=torch.float16).reshape(-1, ROW)
    summaries = torch.frombuffer(examples.summaries, dtype=torch.float64).reshape(-1, SUMMARY)
    counts = torch.tensor(np.array(examples.counts), dtype=torch.int64)
    starts = counts.cumsum(0) - counts
    for places in ((counts + 4) * (1 + 0.5 * torch.rand(len(counts)))).argsort().split(_BATCH):
        offsets = torch.arange(max(int(counts[places].max()), 1))
        present = (offsets < counts[places, None])[..., None]
        padded = rows[(starts[places, None] + offsets).clamp(max=len(rows) - 1)]
        yield places, padded, present, summaries[places].float()


class _Descent:
    """Adam, with a rate that rises briefly and then falls to nothing."""

    def __init__(self, tensors: Iterable[Tensor], rate: float, steps: int) -> None:
        self._adam = torch.optim.Adam([one.requires_grad_() for one in tensors], fused=True)
        self._rate, self._steps, self._done = rate, steps, 0

    def step(self, loss: Tensor) -> None:
        self._done += 1
        share = min(self._done / 200, 1 - self._done / (self._steps + 1))
        self._adam.param_groups[0]["lr"] = self._rate * share
        self._adam.zero_grad()
        loss.backward()
        self._adam.step()

"""The network of `minewise.bot.network` again, in PyTorch, and fitting it to examples."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from minewise.bot.shapes import ROW, SUMMARY, TOTALS, WIDTH
from training.examples import TRUST_IN_A_DRAW, WEIGHED, Examples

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


class Round:
    """One round's examples as tensors, with the network's latest estimate of each."""

    def __init__(self, examples: Examples) -> None:
        self.batches = list(_batches(examples))
        columns = torch.tensor(np.array(examples.targets)).reshape(-1, 3).T
        self._base, self._factor, self._trust = columns
        # A target that rests on one draw of many cells is the noisiest, and counts for less.
        self.worth = torch.where(self._trust == TRUST_IN_A_DRAW, 0.3, self._trust.sign())
        self.estimates = self.targets = torch.zeros(len(self._base))

    def work_out_targets(self) -> None:
        """Temporal differences: each turn of the loop carries results one example further back."""
        values = self.estimates
        for _ in range(30):
            self.targets = self._base + self._factor * values.roll(-1)
            values = self.estimates + self._trust * (self.targets - self.estimates)


def fit_chances(weights: Weights, rounds: Sequence[Round], passes: int, rate: float) -> float:
    """Returns the root mean square of the errors that are left."""
    batches = [(one, *batch) for one in rounds for batch in one.batches]
    # A step in the straight path is multiplied by every cell, so it has to be a small one.
    pace = torch.ones(SHAPES["answer"])
    pace[0, WIDTH : 2 * WIDTH] = 0.02
    fitted = {name: weights[name] for name in ("cell", "first", "second")}
    fitted["answer"] = weights["answer"] / pace

    def estimate(at: int) -> Tensor:
        one, places, *inputs = batches[at]
        logs = _log_chance(fitted | {"answer": fitted["answer"] * pace}, *inputs)
        one.estimates[places] = logs.detach().clamp(max=0).exp()
        return logs

    with torch.no_grad():
        for at in range(len(batches)):
            estimate(at)
    descent = _Descent(fitted.values(), rate, passes * len(batches))
    for _ in range(passes):
        for one in rounds:
            one.work_out_targets()
        for at in torch.randperm(len(batches)).tolist():
            (one, places), logs = batches[at][:2], estimate(at)
            # Poisson's loss: its minimum is at the mean, and it minds ratios, as a guess does.
            losses = (
                logs.clamp(max=1).exp() + math.e * (logs - 1).relu() - one.targets[places] * logs
            )
            descent.step((losses * one.worth[places]).mean())
    weights |= {name: tensor.detach() for name, tensor in fitted.items()}
    weights["answer"] = weights["answer"] * pace
    last = rounds[-1]
    return float((last.targets - last.estimates)[last.worth == 1].square().mean().sqrt())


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

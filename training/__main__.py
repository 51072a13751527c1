"""`python -m training NETWORK GAMES...`: a round of play and fitting for each number of games.

It starts from the network's current weights, and rewrites their file after each round. So a run
that was stopped can be continued, with the rounds that are left and another `--seed`.
"""

import argparse
import time
from collections import deque
from pathlib import Path

import torch

from minewise import bot
from minewise.bot.weights import file_name, fitted_weights, read_weights
from training import fitting
from training.examples import SIZES, Examples

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("network", choices=SIZES)
parser.add_argument("games", type=int, nargs="+")
parser.add_argument("--afresh", action="store_true", help="start from an untrained network")
parser.add_argument(
    "--refit", action="store_true", help="play the first round, and fit an untrained network to it"
)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--passes", type=int, default=8)
parser.add_argument("--rate", type=float, default=0.003)
options = parser.parse_args()

torch.set_num_threads(1)
torch.manual_seed(options.seed)
path = Path(bot.__file__).with_name(file_name(options.network))
weights = (
    fitting.untrained() if options.afresh else fitting.from_numbers(fitted_weights(options.network))
)
rounds: deque[fitting.Round] = deque(maxlen=2)
for number, games in enumerate(options.games):
    began = time.process_time()
    numbers = read_weights(fitting.as_text(weights))
    examples = Examples(options.network, numbers, options.seed + number)
    for _ in range(games):
        examples.play()
    played = time.process_time()
    if options.refit and not rounds:
        weights = fitting.untrained()
    rounds.append(fitting.Round(examples))
    error = fitting.fit_value(weights, rounds, options.passes, options.rate)
    regret = fitting.fit_policy(weights, examples, min(games // 3, 20_000))
    path.write_text(fitting.as_text(weights))
    print(
        f"{len(examples.counts)} examples in {played - began:.0f} s, fitted in "
        f"{time.process_time() - played:.0f} s: error {error:.4f}, ranking loses {regret:.4f}",
        flush=True,
    )

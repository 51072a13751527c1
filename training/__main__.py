"""`python -m training GAMES...`: a round of play and fitting for each number of games.

It goes on from the weights that the bot has, and rewrites them after each round.
"""

import argparse
import time
from collections import deque
from pathlib import Path

import torch

from minewise.bot import mind
from training import fitting
from training.examples import Examples

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("games", type=int, nargs="+")
parser.add_argument("--afresh", action="store_true", help="start from an untrained network")
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--passes", type=int, default=4)
parser.add_argument("--rate", type=float, default=0.002)
options = parser.parse_args()

torch.set_num_threads(1)
torch.manual_seed(options.seed)
path = Path(mind.__file__).with_name("weights.txt")
weights = fitting.untrained() if options.afresh else fitting.from_numbers(mind.fitted_weights())
rounds: deque[fitting.Round] = deque(maxlen=2)
for number, games in enumerate(options.games):
    began = time.process_time()
    examples = Examples(mind.read_weights(fitting.as_text(weights)), options.seed + number)
    for _ in range(games):
        examples.play()
    played = time.process_time()
    rounds.append(fitting.Round(examples))
    examples.rows.clear()  # Some gigabytes.
    error = fitting.fit_chances(weights, rounds, options.passes, options.rate)
    regret = fitting.fit_ranking(weights, examples, min(games // 2, 8000))
    path.write_text(fitting.as_text(weights))
    print(
        f"{len(examples.counts)} examples in {played - began:.0f} s, fitted in "
        f"{time.process_time() - played:.0f} s: error {error:.4f}, ranking loses {regret:.4f}",
        flush=True,
    )

"""Many games by a bot, on one core or many."""

from minewise.simulation.results import Comparison, Fault, Played, Simulation
from minewise.simulation.running import simulate

__all__ = ["Comparison", "Fault", "Played", "Simulation", "simulate"]

"""Chooses a move. It sees only a position, and always gives the same answer for the same one."""

from minewise.bot.choice import Choice, best_move, judge
from minewise.bot.mind import EFFORTS

__all__ = ["EFFORTS", "Choice", "best_move", "judge"]

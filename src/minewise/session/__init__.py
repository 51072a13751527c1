"""One sitting at a game: its clock, pauses, notes and take-backs, and saving them."""

from minewise.session.autosave import Autosave
from minewise.session.search import Search
from minewise.session.seat import Seat
from minewise.session.sitting import LONGEST_SIDE, Sitting

__all__ = ["LONGEST_SIDE", "Autosave", "Search", "Seat", "Sitting"]

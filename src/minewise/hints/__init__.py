"""Proofs that a person can follow: the simplest first, in plain words."""

from minewise.hints.lessons import Hint, Lesson, hint, lesson
from minewise.hints.words import Step

__all__ = ["Hint", "Lesson", "Step", "hint", "lesson"]

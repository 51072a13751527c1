"""Serving many players: who is calling, their limits, worker processes, and leaderboards."""

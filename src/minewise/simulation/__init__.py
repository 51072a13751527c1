"""Many games by a bot, on one core or many."""

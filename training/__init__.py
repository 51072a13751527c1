"""Fits the weights of the bot's network, from its own play."""

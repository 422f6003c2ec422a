"""Presenters: each module puts a game, a rule set or a verdict into sentences."""

"""Presenters: each module puts a game, a rule set or a verdict into sentences.

Nothing here decides anything, and no sentence is stored, so wording can change freely. The modules are named
to read well where they are called, as in `of_games.headline(game)`.
"""

"""Reads a question in a player's own words, and answers it.

Start at `asking`, which puts the rest together. `question` reads the text once, with `search` to find the
likeliest points and rulings, and `mentions` and `card_mentions` to pick out what it names. The answers come
from `about_the_rules`, `about_the_game`, `about_cards` and `look_ups`, and from `own_rules` for what the
table has added. `points` reads the sentences about the rules from the `topics` folder.
"""

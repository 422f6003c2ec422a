"""Finding the points and rulings for a question that is put in a player's own words.

`words` reads a text as terms, and `features` turns those into what the `model` sees. `training` teaches the
model its `lessons` beforehand, and `ranking` uses it. What a table has written for itself has no phrasings,
so `own_words` compares it directly.
"""

from referee.questions.search.ranking import search

__all__ = ["search"]

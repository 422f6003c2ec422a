"""Finding the topic of a question that is put in a player's own words.

`words` reads a text as terms. `ranking` trains a `model` on the phrasings in the data files here, and ranks
the topics with it. What a table has written for itself has no phrasings, so `own_words` compares it directly.
"""

from referee.questions.search.ranking import topics_for

__all__ = ["topics_for"]

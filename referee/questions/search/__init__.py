"""Finding the topic of a question that is put in a player's own words."""

from referee.questions.search.ranking import topics_for

__all__ = ["topics_for"]

"""The screens import `wins_in_year` from here."""

from referee.store.lists import wins_in_year

__all__ = ["wins_in_year"]

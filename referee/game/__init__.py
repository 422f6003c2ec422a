"""A game: its events, the state they fold into, and its record."""
